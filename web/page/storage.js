// Settings and house rules. The history is the worker's.

const OURS = "sonor:";

/** @type {(path: string) => string | undefined} */
export function keptText(path) {
  try {
    return localStorage.getItem(OURS + path) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {() => string[]} */
export function keptPaths() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(OURS) ? key.slice(OURS.length) : []));
  } catch {
    return [];
  }
}

/** @type {(path: string, text?: string) => boolean} Without a text, forgets it. Says whether that could be done. */
export function keep(path, text) {
  try {
    if (text === undefined) localStorage.removeItem(OURS + path);
    else localStorage.setItem(OURS + path, text);
    return true;
  } catch {
    return false;
  }
}
