// Starts the screens and the worker, and gives the program its `host`: all that it asks of a page.

import { cover, element, word } from "./cover.js";
import * as files from "./files.js";
import * as filming from "./filming.js";
import { link } from "./link.js";
import * as presence from "./presence.js";
import * as screens from "./screens.js";
import load, { Page } from "./sonor.js";
import * as storage from "./storage.js";
import * as voice from "./voice.js";

/** The least program that uses SIMD. */
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11];
const canvas = /** @type {HTMLCanvasElement} */ (element("screens"));

/** @returns {string | undefined} the message that says what this browser lacks. */
function lack() {
  if (!isSecureContext) return "insecure";
  const hasAll = globalThis.WebAssembly?.validate(Uint8Array.from(SIMD)) && globalThis.OffscreenCanvas && navigator.locks;
  if (!hasAll) return "too-old";
  // The screens get this same context. They smooth their own edges, and hide what is behind them.
  const thrifty = { alpha: false, antialias: false, depth: false, powerPreference: "low-power" };
  return (canvas.getContext("webgl2", thrifty) ?? canvas.getContext("webgl", thrifty)) ? undefined : "no-webgl";
}

/**
 * Waits until no other tab has the history. One that is asked for it lets go, and waits in turn.
 * @param {() => void} letGo
 * @returns {Promise<void>}
 */
function beAlone(letGo) {
  return new Promise((begin) => {
    /** @type {(lock: Lock | null) => Promise<void> | undefined} */
    const hold = (lock) => (lock ? (begin(), new Promise(() => {})) : undefined);
    const stolen = (/** @type {DOMException} */ error) => (error.name === "AbortError" ? letGo() : begin());
    const queue = new AbortController();
    const steal = () => {
      queue.abort();
      navigator.locks.request("sonor", { steal: true }, hold).catch(stolen);
    };
    // After a reload, this tab's own last page may take a moment to go.
    const told = setTimeout(() => cover("other-tab", "use-here", steal), 1500);
    navigator.locks
      .request("sonor", { signal: queue.signal }, (lock) => (clearTimeout(told), hold(lock)))
      .catch((error) => queue.signal.aborted || (clearTimeout(told), stolen(error)));
  });
}

/** Goes over to a version that was fetched during an earlier visit. */
async function update() {
  const waiting = (await navigator.serviceWorker?.getRegistration().catch(() => undefined))?.waiting;
  if (!waiting || !navigator.serviceWorker.controller) return;
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  waiting.postMessage("now");
  // The browser may put it off, and the old version is whole.
  await new Promise((done) => setTimeout(done, 3000));
  navigator.serviceWorker.oncontrollerchange = null;
}

async function start() {
  const lacking = lack();
  if (lacking) return cover(lacking);
  cover("loading");
  const response = await fetch(new URL("sonor_bg.wasm", import.meta.url));
  const program = await WebAssembly.compile(await response.arrayBuffer());

  /** @type {Page | undefined} */
  let page;
  /** @type {(...message: [string, string]) => void} */
  const stop = (...message) => {
    link.close();
    filming.stop();
    // Left as it is, the match goes on wherever Sonor is opened next.
    presence.abandon();
    cover(...message);
    page?.close();
  };
  await beAlone(() => stop("other-tab", "use-here"));
  cover("loading");
  const resumes = presence.wasPlaying();
  if (!resumes) await update();

  const host = { ...files, ...filming, ...presence, ...screens, ...storage, ...voice };
  Object.assign(globalThis, { host: { ...host, post: link.post, hasWorkerDied: link.hasDied } });
  await Promise.all([load({ module_or_path: program }), link.open(program, Page.hear, filming.obey)]);
  // A browser that emulates a phone miscounts these. At that density the estimate without them is as sharp.
  if (devicePixelRatio >= 2) Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  page = await Page.open(canvas, resumes, location.hash === "#play");
  link.wake = () => page?.wake();
  link.onDeath = () => stop("stopped", "try-again");
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && link.onDeath());
  canvas.addEventListener("webglcontextlost", link.onDeath);
  addEventListener("hashchange", () => location.hash === "#play" && location.reload());
  element("score").ariaLabel = word("score");
  element("rulings").ariaLabel = word("rulings");
  element("cover").hidden = true;
  // Only now, so that the program isn't fetched twice at once.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

start().catch((error) => {
  console.error(error);
  cover("not-loaded", "try-again");
});
