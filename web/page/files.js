// Files from the gallery, and to the share sheet.

import { element } from "./cover.js";
import { link } from "./link.js";

/** @type {Record<string, string>} */
const TYPES = { html: "text/html", jpg: "image/jpeg", pdf: "application/pdf" };
const input = /** @type {HTMLInputElement} */ (element("file"));
/** @type {File} */
let chosen;
/** @type {string | undefined} */
let untaken;

input.onchange = () => {
  if (!input.files?.length) return;
  [chosen] = input.files;
  input.value = "";
  const isPhoto = chosen.type.startsWith("image/") || /\.(hei[cf]|avif)$/i.test(chosen.name);
  link.send({ kind: "chosen", file: chosen, isPhoto });
  untaken = `${isPhoto ? "photo" : "file"}/${chosen.name}`;
  link.wake();
};

export const chosenFile = () => chosen;

/** @type {(accept: string, isTakenNow: boolean) => void} */
export function chooseFile(accept, isTakenNow) {
  input.accept = accept;
  if (isTakenNow) input.setAttribute("capture", "environment");
  else input.removeAttribute("capture");
  input.click();
}

export function takeChosen() {
  const path = untaken;
  untaken = undefined;
  return path;
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(name: string, contents: Uint8Array) => void} */
export function shareFile(name, contents) {
  const type = TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "application/octet-stream";
  const files = [new File([contents.slice()], name, { type })];
  if (!matchMedia("(pointer: coarse)").matches || !navigator.canShare?.({ files })) return download(files[0]);
  // A browser refuses some kinds of file, and any that took long to make.
  navigator.share({ files }).catch((error) => error.name === "AbortError" || download(files[0]));
}
