// The frames on their way to the worker.

import { link } from "./link.js";
import { pixelsOf } from "./pixels.js";
import { lend } from "./spares.js";

/** Seconds between frames. Hands are slow enough that more than 15 a second would only cost battery. */
export const PERIOD = 1 / 15;
const MOST_PIXELS = 1920 * 1080;

/**
 * What a video shows now. Its own bytes are taken where the program can read them, at a sixth of the cost of drawing it.
 * @param {HTMLVideoElement} video
 * @returns {Promise<import("../messages.js").Pixels>}
 */
async function frameOf(video) {
  const [width, height] = [video.videoWidth, video.videoHeight];
  const frame = globalThis.VideoFrame && new VideoFrame(video);
  try {
    const format = frame?.format;
    const isUpright = frame && Reflect.get(frame, "rotation") === 0 && frame.visibleRect?.width === width && frame.visibleRect.height === height;
    const isPlain = (format === "NV12" || format === "I420") && !frame?.colorSpace.fullRange && width % 2 + (height % 2) === 0;
    if (!isUpright || !isPlain || width * height > MOST_PIXELS) return pixelsOf(video, [width, height], MOST_PIXELS);
    const bytes = lend(frame.allocationSize());
    await frame.copyTo(bytes);
    return { width, height, format, bytes };
  } finally {
    frame?.close();
  }
}

export class Reel {
  /** Frames sent and not yet used. */
  waiting = 0;
  /** Called whenever the worker has used a frame. */
  onRoom = () => {};
  /** Frames are copied out side by side, and sent in order. */
  #sent = Promise.resolve();

  /**
   * @param {HTMLVideoElement} video
   * @param {number} take
   */
  constructor(video, take) {
    this.video = video;
    this.take = take;
  }

  /** @param {number} time Seconds. */
  shoot(time) {
    const [take, taken] = [this.take, frameOf(this.video).catch(() => undefined)];
    this.waiting++;
    this.#sent = this.#sent.then(async () => {
      const pixels = await taken;
      if (pixels) link.send({ kind: "delivery", take, time, pixels }, [pixels.bytes.buffer]);
      else this.used(take);
    });
  }

  /** @param {string} trouble The code of a camera's error, `ended` or `ended-early`. */
  tell(trouble) {
    const take = this.take;
    this.#sent = this.#sent.then(() => link.send({ kind: "delivery", take, trouble }));
  }

  /** @param {number} take */
  used(take) {
    if (take !== this.take) return;
    this.waiting--;
    this.onRoom();
  }
}
