// The frames on their way to the worker.

import { link } from "./link.js";

/** Seconds between frames. Hands are slow enough that more than 15 a second would only cost battery. */
export const PERIOD = 1 / 15;
/** Frames sent and not yet used, at most. */
const MOST_WAITING = 8;

export class Reel {
  waiting = 0;
  /** Called whenever the worker has used a frame. */
  onRoom = () => {};
  /** Frames are copied out at once, and sent in order. */
  #sent = Promise.resolve();

  /**
   * @param {HTMLVideoElement} video
   * @param {number} take
   */
  constructor(video, take) {
    this.video = video;
    this.take = take;
  }

  get isFull() {
    return this.waiting >= MOST_WAITING;
  }

  /** @param {number} time Seconds. */
  shoot(time) {
    const [take, taken] = [this.take, createImageBitmap(this.video).catch(() => undefined)];
    this.waiting++;
    this.#sent = this.#sent.then(async () => {
      const bitmap = await taken;
      if (bitmap) link.send({ kind: "delivery", take, time, bitmap }, [bitmap]);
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
