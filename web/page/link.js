// The page's way to the worker.

import { copyOf, giveBack, takeBack } from "./spares.js";

/** @type {Worker | undefined} */
let worker;
let hasDied = false;

export const link = {
  /** Has the screens drawn again. */
  wake() {},
  onDeath() {},
  hasDied: () => hasDied,

  /**
   * @param {WebAssembly.Module} program
   * @param {(bytes: Uint8Array) => void} hear Takes the program's own messages.
   * @param {(order: import("../messages.js").Order) => void} obey
   * @returns {Promise<void>}
   */
  open(program, hear, obey) {
    return new Promise((ready, failed) => {
      worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      worker.onerror = (error) => {
        hasDied = true;
        failed(error);
        link.onDeath();
      };
      worker.onmessage = (/** @type {MessageEvent<import("../messages.js").FromWorker>} */ { data }) => {
        if (data.kind === "ready") ready();
        else if (data.kind === "spare") takeBack(data.buffer);
        else if (data.kind !== "bytes") obey(data);
        else {
          hear(data.bytes);
          if (worker) giveBack(data.bytes, worker);
        }
      };
      link.send({ kind: "start", program });
    });
  },

  /** @type {(message: import("../messages.js").ToWorker, handedOver?: Transferable[]) => void} */
  send: (message, handedOver = []) => worker?.postMessage(message, handedOver),

  /** @param {Uint8Array} view Of the program's memory. */
  post(view) {
    const bytes = copyOf(view);
    link.send({ kind: "bytes", bytes }, [bytes.buffer]);
  },

  close: () => worker?.terminate(),
};
