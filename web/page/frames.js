// In the worker: the frames that the page has taken, and the file that the user chose last.

/** @typedef {import("../messages.js").Delivery} Delivery */
/** @typedef {{trouble: string} | {width: number, height: number, time: number, fill: (rgb: Uint8Array) => void}} Picture */

/** Pixels in a frame and in a photograph, at most. More would cost memory and measure no better. */
const MOST_IN_FRAME = 1920 * 1080;
const MOST_IN_PHOTO = 2560 * 1920;
const MOST_PHOTO_BYTES = 100e6;

const canvas = new OffscreenCanvas(1, 1);
const paper = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
let takes = 0;
/** @type {{id: number, take: number, isLive: boolean, waiting: Delivery[], duration?: number} | undefined} */
let feed;
/** @type {{file: File, photo: Picture}} */
let chosen;

/** @type {(order: import("../messages.js").Order) => void} */
const order = (order) => postMessage(order);

/** @param {Delivery} delivery */
function discard(delivery) {
  if (!("bitmap" in delivery)) return;
  delivery.bitmap.close();
  order({ kind: "used", take: delivery.take });
}

/** @type {(bitmap: ImageBitmap, time: number, mostPixels: number) => Picture} */
function picture(bitmap, time, mostPixels) {
  const scale = Math.min(1, Math.sqrt(mostPixels / (bitmap.width * bitmap.height)));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  // What a clear pixel holds is anyone's guess.
  Object.assign(paper, { fillStyle: "white", imageSmoothingQuality: "high" }).fillRect(0, 0, width, height);
  paper.drawImage(bitmap, 0, 0, width, height);
  const rgba = new Uint32Array(paper.getImageData(0, 0, width, height).data.buffer);
  /** @param {Uint8Array} rgb */
  const fill = (rgb) => {
    const into = new DataView(rgb.buffer, rgb.byteOffset, rgb.length);
    // Each pixel's fourth byte is overwritten by the next pixel.
    for (let pixel = 0; pixel < rgba.length - 1; pixel++) into.setUint32(3 * pixel, rgba[pixel], true);
    rgb.set(new Uint8Array(rgba.buffer, rgba.byteLength - 4, 3), rgb.length - 3);
  };
  return { width, height, time, fill };
}

/** @type {(file: File) => Promise<Picture>} */
async function decode(file) {
  if (file.size > MOST_PHOTO_BYTES) return { trouble: "photo-too-large" };
  const bitmap = await createImageBitmap(file).catch(() => undefined);
  if (!bitmap) return { trouble: file.size ? "not-photo" : "file-empty" };
  const photo = picture(bitmap, 0, MOST_IN_PHOTO);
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
    if (feed.isLive) feed.waiting.splice(0).forEach(discard);
    feed.waiting.push(message);
  } else {
    discard(message);
  }
}

/** @type {(isLive: boolean, name: string) => number} */
export function openFeed(isLive, name) {
  feed?.waiting.forEach(discard);
  feed = { id: ++takes, take: takes, isLive, waiting: [] };
  order({ kind: "open", take: takes, isLive, name });
  return feed.id;
}

/** @param {number} id */
export function closeFeed(id) {
  if (feed?.id !== id) return;
  feed.waiting.forEach(discard);
  feed = undefined;
  order({ kind: "close" });
}

/** @type {(id: number, time: number) => void} */
export function seekFeed(id, time) {
  if (feed?.id !== id) return;
  feed.waiting.splice(0).forEach(discard);
  feed.take = ++takes;
  order({ kind: "seek", take: takes, time });
}

/** @type {(id: number) => Picture | undefined} */
export function pollFeed(id) {
  const next = feed?.id === id ? feed.waiting.shift() : undefined;
  if (!next || "trouble" in next) return next;
  const frame = picture(next.bitmap, next.time, MOST_IN_FRAME);
  discard(next);
  return frame;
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
