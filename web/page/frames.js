// In the worker: the frames that the page has taken, and the file that the user chose last.

import { pixelsOf } from "./pixels.js";
import { giveBack } from "./spares.js";

/** @typedef {import("../messages.js").Delivery} Delivery */
/** @typedef {{trouble: string} | {width: number, height: number, format: string, time: number, fill: (into: Uint8Array) => void}} Picture */

/** More pixels would cost memory and measure no better. */
const MOST_PIXELS = 2560 * 1920;
const MOST_PHOTO_BYTES = 100e6;

let takes = 0;
/** @type {{id: number, take: number, waiting: Delivery[], duration?: number} | undefined} */
let feed;
/** @type {{file: File, photo: Picture}} */
let chosen;

/** @type {(order: import("../messages.js").Order) => void} */
const order = (order) => postMessage(order);

/** @type {(pixels: import("../messages.js").Pixels, time: number) => Picture} Its pixels can be fetched once. */
function picture({ bytes, ...shape }, time) {
  /** @param {Uint8Array} into */
  const fill = (into) => {
    into.set(bytes);
    giveBack(bytes, self);
  };
  return { ...shape, time, fill };
}

/** @type {(file: File) => Promise<Picture>} */
async function decode(file) {
  if (file.size > MOST_PHOTO_BYTES) return { trouble: "photo-too-large" };
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) return { trouble: file.size ? "not-photo" : "file-empty" };
  const photo = picture(pixelsOf(bitmap, [bitmap.width, bitmap.height], MOST_PIXELS), 0);
  bitmap.close();
  return photo;
}

/** @param {Extract<import("../messages.js").ToWorker, {kind: "chosen" | "duration" | "delivery"}>} message */
export async function receive(message) {
  if (message.kind === "chosen") {
    chosen = { file: message.file, photo: message.isPhoto ? await decode(message.file) : { trouble: "not-photo" } };
  } else if (message.kind === "duration") {
    if (feed) feed.duration = message.seconds;
  } else if (message.take === feed?.take) {
    feed.waiting.push(message);
  }
}

/** @type {(isLive: boolean, name: string) => number} */
export function openFeed(isLive, name) {
  feed = { id: ++takes, take: takes, waiting: [] };
  order({ kind: "open", take: takes, isLive, name });
  return feed.id;
}

/** @param {number} id */
export function closeFeed(id) {
  if (feed?.id !== id) return;
  feed = undefined;
  order({ kind: "close" });
}

/** @type {(id: number, time: number) => void} */
export function seekFeed(id, time) {
  if (feed?.id !== id) return;
  Object.assign(feed, { take: ++takes, waiting: [] });
  order({ kind: "seek", take: takes, time });
}

/** @type {(id: number) => Picture | undefined} */
export function pollFeed(id) {
  const next = feed?.id === id ? feed.waiting.shift() : undefined;
  if (!next || "trouble" in next) return next;
  // Once the program is done with this one, so that a camera's next is taken as late as can be.
  queueMicrotask(() => order({ kind: "used", take: next.take }));
  return picture(next.pixels, next.time);
}

/** @type {(id: number) => number | undefined} */
export const feedDuration = (id) => (feed?.id === id ? feed.duration : undefined);

export const chosenLength = () => chosen.file.size;

export const chosenPhoto = () => chosen.photo;

/** @type {(from: number, into: Uint8Array) => number | undefined} Gives nothing once the file is gone. */
export function readChosen(from, into) {
  try {
    const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(chosen.file.slice(from, from + into.length)));
    into.set(bytes);
    return bytes.length;
  } catch {
    return undefined;
  }
}
