// What the page says by itself: while it loads, and when it can't go on.

import { keptText } from "./storage.js";
import WORDS from "./words.js";

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} key */
export function word(key) {
  const wanted = [keptText("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return WORDS[wanted.find((code) => code && code in WORDS) ?? "en"][key];
}

/**
 * Covers the screens with a message, and perhaps a button.
 * @param {string} key
 * @param {string} [remedy]
 * @param {() => void} [action]
 */
export function cover(key, remedy, action = () => location.reload()) {
  element("cover").hidden = false;
  element("message").textContent = word(key);
  Object.assign(element("remedy"), { hidden: !remedy, textContent: remedy && word(remedy), onclick: action });
}
