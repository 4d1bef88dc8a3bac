// The live camera.

import { link } from "./link.js";
import { PERIOD } from "./reel.js";

/** Milliseconds without a new frame after which the camera is started afresh. */
const PATIENCE = 3000;
/** Finer frames would cost a phone more than they add. */
const WANTED = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 15 } };
/** @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError: "camera-forbidden",
  SecurityError: "camera-forbidden",
  NotFoundError: "no-camera",
  NotReadableError: "camera-busy",
};

/** @type {Awaited<ReturnType<typeof globalThis.lenses>>} Cameras have names only once one of them is allowed. */
let known = [];
let isFront = false;

/** @type {(camera: MediaDeviceInfo) => boolean} */
const isOnFront = (camera) =>
  /** @type {InputDeviceInfo} */ (camera).getCapabilities?.().facingMode?.includes("user") || /front|передн|фронт/i.test(camera.label);

export const lenses = () => JSON.stringify(known.map((it) => [it.deviceId, it.label, isOnFront(it) ? "front" : ""]));

export const facesPlayers = () => isFront;

/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** @type {(stream: MediaStream) => void} */
const release = (stream) => stream.getTracks().forEach((track) => track.stop());

/** @type {(id: string) => Promise<MediaStream>} The lens with this id, or else the main one. */
async function open(id) {
  /** @type {(which: MediaTrackConstraints) => Promise<MediaStream>} */
  const ask = (which) => navigator.mediaDevices.getUserMedia({ video: { ...WANTED, ...which } });
  if (!navigator.mediaDevices) throw new DOMException("", "NotFoundError");
  // Browsers change their cameras' ids now and then.
  const remembered = id ? await ask({ deviceId: { exact: id } }).catch(() => undefined) : undefined;
  const stream = remembered ?? (await ask({ facingMode: "environment" }));
  known = await globalThis.lenses();
  const [main] = known;
  const isAnother = main?.rank < Infinity && main.deviceId !== stream.getVideoTracks()[0].getSettings().deviceId;
  if (remembered || !isAnother) return stream;
  release(stream);
  return ask({ deviceId: { exact: main.deviceId } }).catch(() => ask({ facingMode: "environment" }));
}

export class Camera {
  #isStopped = false;
  #began = performance.now();
  /** @type {MediaStream | undefined} */
  #stream;

  /**
   * @param {import("./reel.js").Reel} reel
   * @param {string} lens
   */
  constructor(reel, lens) {
    this.reel = reel;
    this.#run(lens);
  }

  stop() {
    this.#isStopped = true;
    if (this.#stream) release(this.#stream);
    this.reel.video.srcObject = null;
    isFront = false;
  }

  /** A call or a locked screen takes the camera away, so once it has worked it is asked for again and again. */
  async #run(/** @type {string} */ lens) {
    for (; !this.#isStopped; await pause(500)) {
      if (document.hidden) continue;
      try {
        this.#stream = await open(lens);
      } catch (error) {
        const trouble = TROUBLES[/** @type {Error} */ (error).name] ?? "camera-unusable";
        if (!this.#stream || trouble === "camera-forbidden") return this.reel.tell(trouble);
        continue;
      }
      await this.#film(this.#stream);
      release(this.#stream);
      if (!document.hidden) this.reel.tell("camera-silent");
    }
  }

  /** @param {MediaStream} stream */
  async #film(stream) {
    if (this.#isStopped) return;
    const [{ video }, [track]] = [this.reel, stream.getVideoTracks()];
    video.srcObject = stream;
    // A laptop's camera faces the players too, but then there is no other.
    isFront = track.getSettings().facingMode === "user" && known.some(({ rank }) => rank < Infinity);
    link.wake();
    let [shown, freshAt, due] = [-1, performance.now(), 0];
    while (!this.#isStopped && track.readyState === "live" && performance.now() - freshAt < PATIENCE) {
      if (video.paused) video.play().catch(() => {});
      const now = performance.now();
      // WebKit paints a muted camera black while its clock runs on.
      if (video.readyState >= video.HAVE_CURRENT_DATA && video.currentTime !== shown && !track.muted && !document.hidden) {
        freshAt = now;
        // While the worker is busy no frame is taken, so none grows old in a queue.
        if (!this.reel.waiting) {
          [shown, due] = [video.currentTime, Math.max(due, now - 500 * PERIOD) + 1000 * PERIOD];
          this.reel.shoot((now - this.#began) / 1000);
        }
      }
      await pause(Math.max(due - performance.now(), 10));
      // A page that was held up says nothing about the camera.
      if (performance.now() - now > PATIENCE / 2 && !document.hidden) freshAt = performance.now();
    }
  }
}
