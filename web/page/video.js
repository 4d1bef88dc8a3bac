// A video from the gallery, played as fast as the worker uses its frames and the browser shows them all.

import { link } from "./link.js";
import { PERIOD } from "./reel.js";

/** The slowest and the fastest that it is played. */
const [SLOWEST, FASTEST] = [0.25, 2];
/** Seconds of the video between two frames that show that the browser has left some out. */
const GAP = 0.25;
const LONGEST_OWN_GAP = 2;
/** Frames without a gap after which it is tried faster again. Some browsers lose their place at each change. */
const SMOOTH = 300;
/** Frames that wait for the worker, at most. */
const MOST_WAITING = 6;

export class Video {
  #address;
  #stopped = new AbortController();
  /** The time of the last frame that was sent, or just before the one that is wanted first. */
  #last = -PERIOD;
  /** The frames since the last gap. */
  #smooth = 0;
  #wentBackTo = NaN;
  #ownGap = 0;
  #isWhole = true;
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
    video.addEventListener("ended", () => this.#goesBackFrom(video.duration) || reel.tell(this.#isWhole ? "ended" : "ended-early"), until);
    video.addEventListener("error", () => reel.tell(video.currentTime ? "ended-early" : "not-video"), until);
    // A hidden page is shown no frames.
    document.addEventListener("visibilitychange", () => (document.hidden ? video.pause() : this.#play()), until);
    video.defaultPlaybackRate = FASTEST;
    video.src = this.#address;
    this.#follow();
  }

  /** @type {(take: number, time: number) => void} */
  seek(take, time) {
    Object.assign(this.reel, { take, waiting: 0 });
    this.#last = time - PERIOD;
    this.reel.video.currentTime = time;
    this.#play();
  }

  stop() {
    const { video } = this.reel;
    this.#stopped.abort();
    video.cancelVideoFrameCallback(this.#callback);
    video.removeAttribute("src");
    video.defaultPlaybackRate = 1;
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

  /** @param {number} time If frames before it were left out, plays them again more slowly. Says whether it does. */
  #goesBackFrom(time) {
    const { video } = this.reel;
    if (time - this.#last <= this.#ownGap + GAP) return false;
    if (this.#wentBackTo === this.#last && video.playbackRate === SLOWEST) {
      // It was as slow as can be, so the video has such gaps of its own.
      this.#ownGap = Math.min(time - this.#last, LONGEST_OWN_GAP);
      this.#isWhole &&= time - this.#last <= LONGEST_OWN_GAP;
      return false;
    }
    if (video.playbackRate > SLOWEST) video.playbackRate /= 2;
    [this.#smooth, this.#wentBackTo] = [0, this.#last];
    video.currentTime = Math.max(this.#last, 0);
    this.#play();
    return true;
  }

  #follow() {
    const { video } = this.reel;
    this.#callback = video.requestVideoFrameCallback((_, { mediaTime }) => {
      this.#follow();
      if (video.seeking || mediaTime - this.#last < 0.9 * PERIOD || this.#goesBackFrom(mediaTime)) return;
      if (++this.#smooth % SMOOTH === 0 && video.playbackRate < FASTEST) video.playbackRate *= 2;
      this.#last = mediaTime;
      this.reel.shoot(mediaTime);
      if (this.reel.waiting >= MOST_WAITING) video.pause();
    });
  }
}
