// The frames on their way to the worker.

import { link } from "./link.js";
import { frameOf } from "./pixels.js";

/** Seconds between frames. Hands are slow enough that more than 15 a second would only cost battery. */
export const PERIOD = 1 / 15;
const MOST_PIXELS = 1920 * 1080;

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
    const [take, taken] = [this.take, frameOf(this.video, MOST_PIXELS).catch(() => undefined)];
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
