// Sounds and spoken calls.

import { link } from "./link.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {SpeechSynthesisUtterance | undefined} Speech is slower than play, and a stale call confuses: only the newest waits. */
let next;
/** The languages that have been found to have no voice. */
const voiceless = new Set();
const untold = { voice: false, tap: false };
const speech = globalThis.speechSynthesis;

// Browsers let a page make sounds only once it has made one during a tap. They list their voices once asked.
speech?.getVoices();
addEventListener("pointerup", () => speech?.speak(new SpeechSynthesisUtterance("")), { capture: true, once: true });
addEventListener("pointerup", () => (audio ??= new AudioContext()).resume().catch(() => {}), { capture: true });

/** @param {"voice" | "tap"} what */
function lacks(what) {
  untold[what] = true;
  link.wake();
}

/** @type {(what: "voice" | "tap") => () => boolean} */
const taker = (what) => () => untold[what] && !(untold[what] = false);

export const lacksAVoice = taker("voice");

export const needsATap = taker("tap");

/** @type {(samples: Float32Array, rate: number) => void} */
export function playSound(samples, rate) {
  audio ??= new AudioContext();
  if (audio.state !== "running") return void audio.resume().catch(() => {});
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}

function sayNext() {
  if (next && !speech.speaking) {
    speech.speak(next);
    next = undefined;
  }
}

/** @type {(language: string, sentence: string) => void} */
export function say(language, sentence) {
  // Other voices would send the players' names to a server.
  const own = (speech?.getVoices() ?? []).filter((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language);
  const voice = own.find((it) => it.default) ?? own.find((it) => it.lang.replace("_", "-") === navigator.language) ?? own[0];
  if (!voice) {
    if (!voiceless.has(language)) lacks("voice");
    return void voiceless.add(language);
  }
  next = Object.assign(new SpeechSynthesisUtterance(sentence), { voice, lang: voice.lang });
  next.onend = () => setTimeout(sayNext);
  next.onerror = ({ error }) => (error === "not-allowed" ? lacks("tap") : setTimeout(sayNext));
  sayNext();
}
