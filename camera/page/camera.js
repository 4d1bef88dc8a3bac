// The server declares LANGUAGES above this: a list of Words.
/** @typedef {"starting" | "connecting" | "sending" | "taken" | "expired" | "denied" | "failed"} State */
/** @typedef {Record<State | "code" | "name" | "why" | "because" | "lens", string>} Words */

/** Frames sent and not yet answered, at most. Two keep a link busy; more would only queue on a slow one. */
const MOST_IN_FLIGHT = 2;
/** Milliseconds between frames, at least: a little over the 15 a second that the computer takes. */
const FRAME_PERIOD = 70;
/** Milliseconds without an answer after which a link is dead, though the browser may not know it. */
const PATIENCE = 6000;
/** Milliseconds between attempts to connect. */
const RETRY = 1000;
/** Pixels in a frame, at most. */
const MOST_PIXELS = 1920 * 1200;
/** Below this, JPEG's ringing starts to move edges. */
const QUALITY = 0.85;
/** The code with which the computer closes a WebSocket while another phone is the camera. */
const TRY_AGAIN_LATER = 1013;
/** Milliseconds for which a camera may be muted or black before it is started afresh. */
const BLIND_PATIENCE = 3000;

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);
/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** @type {HTMLVideoElement} */
const view = element("view");
const canvas = document.createElement("canvas");
// By this name the computer knows the phone again, and lets it take its place back at once.
const target = `${location.host}${location.pathname.replace(/\/$/, "")}/${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
/** @type {(tag: string) => Words | undefined} */
const wordsFor = (tag) => LANGUAGES.find(({ code }) => [tag, tag.split("-")[0]].includes(code));
/** @type {Words} */
let words = navigator.languages.map(wordsFor).find(Boolean) ?? LANGUAGES[0];
/** @type {() => Words} */
const nextLanguage = () => LANGUAGES[(LANGUAGES.indexOf(words) + 1) % LANGUAGES.length];
/** @type {State} */
let state = "starting";
let lastFrame = { sent: 0, time: -1 };
/** @type {WakeLockSentinel | undefined} */
let wakeLock;
/** @type {string | undefined} The lens in use, once one has been chosen. */
let lens;
/** Since when the camera has been muted or black, or 0. */
let blindSince = 0;

/** @param {State} now */
function say(now) {
  state = now;
  if (element("state").textContent !== words[now]) element("state").textContent = words[now];
  element("state").className = now;
}

/** @param {Words} chosen */
function speak(chosen) {
  words = chosen;
  document.documentElement.lang = words.code;
  element("language").textContent = nextLanguage().name;
  element("lens").textContent = words.lens;
  element("why").textContent = words.why;
  element("because").textContent = words.because;
  const drawing = element(`warning-${words.code}`) ?? element("warning-en");
  element("warning").replaceChildren(drawing.content.cloneNode(true));
  say(state);
}

/** @param {{score: string, call: string}} answer */
function show(answer) {
  say("sending");
  for (const [id, text] of [["score", answer.score], ["call", answer.call]]) {
    if (element(id).textContent !== text) element(id).textContent = text;
  }
}

/** The browser lets the screen sleep again whenever the page is hidden, and Safari wants a touch first. */
async function keepAwake() {
  if (!document.hidden && wakeLock?.released !== false) {
    wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }
}

/** @returns {MediaStreamTrack | undefined} */
function track() {
  return view.srcObject instanceof MediaStream ? view.srcObject.getVideoTracks()[0] : undefined;
}

/** @returns {boolean} whether the camera runs. A lock screen or a call ends it, or in WebKit mutes it and paints it black. */
function isFilming() {
  return track()?.readyState === "live" && !(blindSince && performance.now() - blindSince > BLIND_PATIENCE);
}

async function film() {
  track()?.stop();
  const which = lens ? { deviceId: { exact: lens } } : { facingMode: "environment" };
  const video = { ...which, width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 15 } };
  const wanted = lens;
  // A lens that fails isn't asked for again.
  view.srcObject = await navigator.mediaDevices.getUserMedia({ video }).catch((error) => {
    lens = lens && "";
    throw error;
  });
  blindSince = 0;
  // Cameras have names only once one of them is allowed.
  const all = await lenses();
  element("lens").hidden = all.length < 2;
  if (lens === undefined) lens = all[0]?.rank < Infinity ? all[0].deviceId : "";
  if (lens !== wanted && lens && lens !== track()?.getSettings().deviceId) await film();
}

async function useOtherLens() {
  const [all, present] = [await lenses(), lens || track()?.getSettings().deviceId];
  lens = all[(all.findIndex(({ deviceId }) => deviceId === present) + 1) % all.length].deviceId;
  track()?.stop();
}

/** @param {CanvasRenderingContext2D} picture */
function isBlack(picture) {
  const rows = [1, 2, 3].map((quarter) => picture.getImageData(0, (canvas.height * quarter) >> 2, canvas.width, 1).data);
  return rows.every((row) => row.every((level, index) => level < 3 || index % 4 === 3));
}

/** @returns {Promise<Blob | null>} the camera's picture now, unless it is frozen or was sent already. */
async function nextFrame() {
  await pause(Math.max(5, lastFrame.sent + FRAME_PERIOD - performance.now()));
  if (track()?.muted) blindSince ||= performance.now();
  if (view.paused) await view.play().catch(() => {});
  if (document.hidden || !view.videoWidth || track()?.muted || view.currentTime === lastFrame.time) return null;
  lastFrame = { sent: performance.now(), time: view.currentTime };
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (view.videoWidth * view.videoHeight)));
  const [width, height] = [view.videoWidth, view.videoHeight].map((side) => Math.floor(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const picture = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  picture?.drawImage(view, 0, 0, width, height);
  blindSince = picture && isBlack(picture) ? blindSince || performance.now() : 0;
  // `toBlob` waits for the browser to be idle, which on a slow phone it seldom is.
  const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Blob([bytes]);
}

/** @returns {Promise<boolean>} once the link has ended, whether it ever opened. */
async function sendBySocket() {
  const socket = new WebSocket(`wss://${target}`);
  let [opened, inFlight, heard] = [false, 0, performance.now()];
  socket.onopen = () => (opened = true);
  socket.onclose = (event) => say(event.code === TRY_AGAIN_LATER ? "taken" : state === "sending" ? "connecting" : state);
  socket.onmessage = (event) => {
    [inFlight, heard] = [inFlight - 1, performance.now()];
    show(JSON.parse(event.data));
  };
  while (socket.readyState <= WebSocket.OPEN && isFilming() && performance.now() - heard < PATIENCE) {
    const ready = opened && inFlight < MOST_IN_FLIGHT && socket.bufferedAmount === 0;
    const frame = await (ready ? nextFrame() : pause(10));
    if (frame && socket.readyState === WebSocket.OPEN) {
      inFlight++;
      socket.send(frame);
    }
  }
  socket.onmessage = null;
  socket.close();
  return opened;
}

/** For Safari, which may refuse a WebSocket to a self-signed server even after its page was accepted. */
async function sendByRequests() {
  while (isFilming()) {
    const body = await nextFrame();
    if (!body) continue;
    const abort = new AbortController();
    setTimeout(() => abort.abort(), PATIENCE);
    const answer = await fetch(`https://${target}`, { method: "POST", body, signal: abort.signal });
    if (!answer.ok) return say(answer.status === 409 ? "taken" : answer.status === 404 ? "expired" : "connecting");
    show(await answer.json());
  }
}

async function run() {
  for (; state !== "expired"; await pause(RETRY)) {
    if (document.hidden) continue;
    try {
      if (!isFilming()) await film();
    } catch (error) {
      say(error instanceof DOMException && error.name === "NotAllowedError" ? "denied" : "failed");
      if (state === "denied") return;
      continue;
    }
    keepAwake();
    if (state !== "taken") say("connecting");
    if (!(await sendBySocket())) await sendByRequests().catch(() => say("connecting"));
  }
  if (view.srcObject instanceof MediaStream) view.srcObject.getTracks().forEach((track) => track.stop());
}

element("lens").onclick = useOtherLens;
element("language").onclick = () => speak(nextLanguage());
document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("click", keepAwake);
speak(words);
run();
