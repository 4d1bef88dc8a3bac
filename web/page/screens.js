// What the page does to match the screens: Back, its colours and language, and their widgets for screen readers.

import { element } from "./cover.js";
import { link } from "./link.js";
import { keep } from "./storage.js";

/** @typedef {{id: string, role: string, text: string, place: number[], disabled: boolean, pressed: boolean | null}} Widget */

/** @type {Map<string, HTMLElement>} */
let shown = new Map();
/** @type {string | undefined} */
let pressed;
let look = "";
/** Beyond the first screen the browser's history has one more entry, which Back uses up. */
let hasEntry = history.state === "within";
let [isBackPressed, isLeavingEntry] = [false, false];

addEventListener("popstate", ({ state }) => {
  isBackPressed = hasEntry && !isLeavingEntry && state !== "within" && location.hash === hash;
  [hasEntry, isLeavingEntry] = [state === "within", false];
  link.wake();
});
const { hash } = location;

export const takeBack = () => isBackPressed && !(isBackPressed = false);

/** @type {(isAtFirst: boolean, language: string, isDark: boolean) => void} */
export function followScreens(isAtFirst, language, isDark) {
  if (!isAtFirst && !hasEntry) {
    history.pushState("within", "");
    hasEntry = true;
  } else if (isAtFirst && hasEntry && !isLeavingEntry) {
    isLeavingEntry = true;
    history.back();
  }
  if (look === `${language} ${isDark}`) return;
  look = `${language} ${isDark}`;
  keep("language", language);
  Object.assign(document.documentElement, { lang: language, className: isDark ? "dark" : "light" });
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", getComputedStyle(document.body).backgroundColor);
}

export const isFullScreen = () => (document.fullscreenEnabled ? !!document.fullscreenElement : undefined);

/** @param {boolean} full */
export function setFullScreen(full) {
  (full ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

/** @type {(id: string) => HTMLElement} */
function standIn(id) {
  const onclick = () => {
    pressed = id;
    link.wake();
  };
  return Object.assign(document.createElement("div"), { onclick });
}

/** @param {string} json Unseen, each lies over its widget, so that a finger exploring the screen finds it. */
export function mirror(json) {
  const [before, parent] = [shown, element("mirror")];
  const widgets = /** @type {Widget[]} */ (JSON.parse(json));
  shown = new Map(widgets.map(({ id }) => [id, before.get(id) ?? standIn(id)]));
  for (const [id, old] of before) if (!shown.has(id)) old.remove();
  widgets.forEach(({ id, role, text, place, disabled, pressed }, index) => {
    const own = /** @type {HTMLElement} */ (shown.get(id));
    const [left, top, width, height] = place.map((length) => `${length}px`);
    Object.assign(own.style, { left, top, width, height });
    Object.assign(own, { role, ariaLabel: role === "img" ? text : null, ariaDisabled: disabled || null, ariaPressed: pressed });
    if (own.textContent !== text) own.textContent = text;
    // Moving one would lose a screen reader's place.
    if (parent.children[index] !== own) parent.insertBefore(own, parent.children[index] ?? null);
  });
}

export function takePressed() {
  const id = pressed;
  pressed = undefined;
  return id;
}
