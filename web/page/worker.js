// Runs the history, the referee and the coach, and gives the program its `host` here.

import * as frames from "./frames.js";
import load, { Referee } from "./sonor.js";
import { copyOf, takeBack } from "./spares.js";

/** Tries at the history's files, which the worker of the page before may still hold, and milliseconds between them. */
const TRIES = 20;
const RETRY = 250;

/** @type {Referee} */
let referee;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {Uint8Array} view Of the program's memory. */
function post(view) {
  const bytes = copyOf(view);
  postMessage({ kind: "bytes", bytes }, { transfer: [bytes.buffer] });
}

async function claimStorage() {
  if (!(await navigator.storage?.getDirectory?.().catch(() => undefined))) return false;
  for (let tries = 0; tries < TRIES; tries++) {
    if (await Referee.claimStorage()) return true;
    await new Promise((done) => setTimeout(done, RETRY));
  }
  return false;
}

/** By a timer, so that the players' commands are heard between two frames. */
function turnIn(milliseconds = 0) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const wait = referee.turn();
    if (wait !== undefined) turnIn(wait);
  }, milliseconds);
}

/** @param {import("../messages.js").ToWorker} message */
async function hear(message) {
  if (message.kind === "start") {
    Object.assign(globalThis, { host: { ...frames, post } });
    await load({ module_or_path: message.program });
    referee = new Referee(await claimStorage());
    return postMessage({ kind: "ready" });
  }
  if (message.kind === "spare") return takeBack(message.buffer);
  if (message.kind === "bytes") referee.hear(message.bytes);
  else await frames.receive(message);
  turnIn();
}

// One at a time, since an errand must wait for its photograph to be decoded.
let heard = Promise.resolve();
onmessage = ({ data }) => {
  heard = heard.then(() => hear(data)).catch(reportError);
};
