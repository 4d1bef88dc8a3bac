// Buffers that go back and forth between the page and the worker. Left as garbage, they pile up by the hundred megabytes.

/** Bytes from which a buffer is worth sending back, and to which sizes are rounded up. */
const LARGE = 1 << 18;
const MOST = 6;
/** @type {ArrayBuffer[]} */
const spares = [];

/** @param {number} length */
export function lend(length) {
  if (length < LARGE) return new Uint8Array(length);
  const index = spares.findIndex(({ byteLength }) => byteLength >= length && byteLength <= 2 * length);
  return new Uint8Array(index < 0 ? new ArrayBuffer(Math.ceil(length / LARGE) * LARGE) : spares.splice(index, 1)[0], 0, length);
}

/** @param {Uint8Array | Uint8ClampedArray} bytes */
export function copyOf(bytes) {
  const copy = lend(bytes.length);
  copy.set(bytes);
  return copy;
}

/** @param {ArrayBuffer} buffer */
export function takeBack(buffer) {
  if (spares.push(buffer) > MOST) spares.shift();
}

/** @type {(bytes: Uint8Array<ArrayBuffer>, lender: {postMessage(message: unknown, options: StructuredSerializeOptions): void}) => void} */
export function giveBack({ buffer }, lender) {
  if (buffer.byteLength >= LARGE) lender.postMessage({ kind: "spare", buffer }, { transfer: [buffer] });
}
