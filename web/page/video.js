// A video from the gallery, played as fast as the worker uses its frames and the browser shows them all.

import { link } from "./link.js";
import { PERIOD } from "./reel.js";

/** The slowest and the fastest that it is played. */
const RATES = [0.25, 4];
/** Seconds of the video between two frames that show that the browser is leaving some out. */
const GAP = 0.16;
/** Frames that wait for the worker, at most. */
const MOST_WAITING = 6;

export class Video {
  #address;
  #stopped = new AbortController();
  /** The time of the last frame that was sent in this take. */
  #last = -Infinity;
  #callback = 0;

  /**
   * @param {import("./reel.js").Reel} reel
   * @param {File} file
   */
  constructor(reel, file) {
    const [{ video }, until] = [reel, { signal: this.#stopped.signal }];
    this.reel = reel;
    this.#address = URL.createObjectURL(file);
    reel.onRoom = () => reel.waiting < 3 && this.#play();
    video.addEventListener("loadeddata", () => (video.videoWidth ? this.#play() : reel.tell("not-video")), until);
    video.addEventListener("durationchange", () => this.#tellDuration(), until);
    video.addEventListener("ended", () => reel.tell("ended"), until);
    video.addEventListener("error", () => reel.tell(video.currentTime ? "ended-early" : "not-video"), until);
    // A hidden page is shown no frames.
    document.addEventListener("visibilitychange", () => (document.hidden ? video.pause() : this.#play()), until);
    video.src = this.#address;
    this.#follow();
  }

  /** @type {(take: number, time: number) => void} */
  seek(take, time) {
    Object.assign(this.reel, { take, waiting: 0 });
    this.#last = -Infinity;
    this.reel.video.currentTime = time;
    this.#play();
  }

  stop() {
    const { video } = this.reel;
    this.#stopped.abort();
    video.cancelVideoFrameCallback(this.#callback);
    video.removeAttribute("src");
    video.load();
    URL.revokeObjectURL(this.#address);
  }

  #tellDuration() {
    const seconds = this.reel.video.duration;
    if (Number.isFinite(seconds)) link.send({ kind: "duration", seconds });
  }

  #play() {
    const { video } = this.reel;
    const mayPlay = video.videoWidth && (!video.ended || video.seeking) && !document.hidden;
    if (video.paused && mayPlay) video.play().catch(() => {});
  }

  #follow() {
    const { video } = this.reel;
    this.#callback = video.requestVideoFrameCallback((_, { mediaTime }) => {
      this.#follow();
      const gap = mediaTime - this.#last;
      if (video.seeking || gap < 0.9 * PERIOD) return;
      const rate = video.playbackRate * (gap > GAP && gap < Infinity ? 0.7 : 1.01);
      video.playbackRate = Math.min(Math.max(rate, RATES[0]), RATES[1]);
      this.#last = mediaTime;
      this.reel.shoot(mediaTime);
      if (this.reel.waiting >= MOST_WAITING) video.pause();
    });
  }
}
