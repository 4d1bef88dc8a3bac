// The match that is open: its score and rulings as text, a screen that stays on, and coming back to it.

import { element } from "./cover.js";
import { keep, keptText } from "./storage.js";

/** Milliseconds for which a match that was cut off opens by itself. After that the first screen offers it. */
const RESUMES_FOR = 6 * 3600e3;
let isWanted = false;
let isAbandoned = false;
let hasAskedToKeep = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** The browser lets the screen sleep again whenever the page is hidden, and Safari wants a tap first. */
function followWish() {
  lock = Promise.resolve(lock).then(async (held) => {
    if (!isWanted) return void held?.release();
    if (document.hidden || held?.released === false) return held;
    return navigator.wakeLock?.request("screen").catch(() => undefined);
  });
}
document.addEventListener("visibilitychange", followWish);
addEventListener("pointerup", followWish, { capture: true });

export const wasPlaying = () => Date.now() - Number(keptText("playing")) < RESUMES_FOR;

/** @type {(score: string, isRunning: boolean, resumes: boolean) => void} */
export function showMatch(score, isRunning, resumes) {
  if (isAbandoned) return;
  if (element("score").textContent !== score) element("score").textContent = score;
  keep("playing", resumes ? String(Date.now()) : undefined);
  isWanted = isRunning;
  followWish();
  if (resumes && !hasAskedToKeep) {
    hasAskedToKeep = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

/** @type {(json: string, sentence: string) => void} */
export function logRuling(json, sentence) {
  const line = Object.assign(document.createElement("p"), { textContent: sentence });
  Object.assign(line.dataset, { event: JSON.parse(json).event, json });
  element("rulings").append(line);
}

export function closeMatch() {
  showMatch("", false, false);
  element("rulings").replaceChildren();
}

export function abandon() {
  [isAbandoned, isWanted] = [true, false];
  followWish();
}
