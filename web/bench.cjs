// Measures the built page in Chromium: `scripts/bench-page` says how to call it.

const { execFileSync } = require("node:child_process");
const { readFileSync, readdirSync } = require("node:fs");
const { setTimeout: pause } = require("node:timers/promises");
const { chromium } = require("playwright-core");

/** @typedef {import("playwright-core").Page} Page */

const [address, photo, film, seconds, slowdown] = process.argv.slice(2);
const OPTIONS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-gpu-compositing",
  "--use-fake-ui-for-media-stream",
  "--use-fake-device-for-media-stream",
  `--use-file-for-fake-video-capture=${film}`,
];
/** Times the worker's calls into the program, apart from decoding frames, handing pictures to the page and the disk. */
const STOPWATCH = `import("./sonor.js").then(({ Referee }) => {
  self.times = { hear: [], turn: [], apart: 0, disk: 0, sent: 0, frames: 0 };
  const timed = (owner, name, note) => {
    const inner = owner[name];
    owner[name] = function (...given) {
      const [began, before] = [performance.now(), times.apart];
      const result = inner.apply(this, given);
      note(performance.now() - began - (times.apart - before), result);
      return result;
    };
  };
  for (const name of ["hear", "turn"]) timed(Referee.prototype, name, (took) => times[name].push(took));
  for (const name of ["read", "write", "flush", "truncate"]) {
    timed(FileSystemSyncAccessHandle.prototype, name, (took) => (times.apart += took, times.disk += took));
  }
  timed(host, "post", (took) => (times.apart += took, times.sent += took));
  timed(host, "pollFeed", (took, frame) => {
    times.apart += took;
    if (!frame?.fill) return;
    times.frames++;
    // The program asks for a frame's time once it has turned its bytes into a picture.
    const [fetched, { time }] = [performance.now(), frame];
    Object.defineProperty(frame, "time", { get: () => ((times.apart += performance.now() - fetched), time) });
  });
})`;

/** @type {(page: Page, label: string) => Promise<void>} */
async function tap(page, label) {
  const place = await page.getByRole("button", { name: label, exact: true }).boundingBox();
  if (place) await page.touchscreen.tap(place.x + place.width / 2, place.y + place.height / 2);
}

/** @type {(process: number) => number} Megabytes that are the process's own, at this moment. */
const memoryOf = (process) => Number(readFileSync(`/proc/${process}/status`, "utf8").match(/RssAnon:\s*(\d+)/)?.[1]) / 1000;

/**
 * Gives the worker a core to itself, as a phone does. Here the processor has to play the camera and the graphics card too.
 * @type {(processes: number[], renderer: number) => void}
 */
function setApart(processes, renderer) {
  const tasks = `/proc/${renderer}/task`;
  const workers = readdirSync(tasks).filter((task) => readFileSync(`${tasks}/${task}/comm`, "utf8").startsWith("DedicatedWorker"));
  for (const id of processes) execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", "0", `${id}`]);
  for (const id of workers) execFileSync("taskset", ["--cpu-list", "--pid", "1", id]);
}

/** @type {(id: number, isOver: () => boolean) => Promise<void>} Chromium's own throttle would leave out the worker. */
async function slowDown(id, isOver) {
  while (Number(slowdown) > 1 && !isOver()) {
    process.kill(id, "SIGSTOP");
    await pause(8 * (Number(slowdown) - 1));
    process.kill(id, "SIGCONT");
    await pause(8);
  }
}

/** @type {(page: Page, memory: () => number) => Promise<void>} */
async function measurePhoto(page, memory) {
  const times = [];
  for (let round = 0; round < 6; round++) {
    const chooser = page.waitForEvent("filechooser");
    await tap(page, "Take a photo");
    await pause(3000);
    await page.workers()[0].evaluate("times.hear.length = 0");
    await (await chooser).setFiles(photo);
    await page.getByRole("button", { name: "Zoom in" }).waitFor();
    times.push(Math.round(await page.workers()[0].evaluate("Math.max(...times.hear.splice(0))")));
    await page.goBack();
    await pause(1000);
  }
  const [first, ...later] = times;
  console.log(`photo: ${first} ms at first, then ${later.join(", ")} ms; ${Math.round(memory())} MB`);
}

/** @type {(page: Page, memory: () => number, renderer: number) => Promise<void>} */
async function measureMatch(page, memory, renderer) {
  await page.evaluate(`window.stalls = [0];
    new PerformanceObserver((list) => stalls.push(...list.getEntries().map((it) => it.duration))).observe({ type: "longtask" })`);
  await tap(page, "Play with a camera");
  let [most, isOver] = [0, false];
  const slowed = slowDown(renderer, () => isOver);
  for (const end = Date.now() + 1000 * Number(seconds); Date.now() < end; await pause(500)) most = Math.max(most, memory());
  isOver = true;
  await slowed;
  /** @type {{turn: number[], apart: number, disk: number, sent: number, frames: number}} */
  const { turn, apart, disk, sent, frames } = await page.workers()[0].evaluate("times");
  const each = (/** @type {number} */ total) => (total / frames).toFixed(2);
  console.log(`match: ${frames} frames, ${each(turn.reduce((a, b) => a + b))} ms each for vision and the rulings`);
  console.log(`and ${each(apart - disk - sent)} to decode it, ${each(sent)} to hand pictures to the page and ${each(disk)} on the disk`);
  console.log(`longest frame ${Math.round(Math.max(...turn))} ms, longest task of the page ${await page.evaluate("Math.max(...stalls)")} ms`);
  console.log(`${Math.round(most)} MB at most; ${await page.getByRole("status").textContent()}`);
  console.log(await page.evaluate("[...document.querySelector('[role=log]').children].map((it) => it.dataset.json).join('\\n')"));
}

async function main() {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: OPTIONS });
  const page = await browser.newPage({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, locale: "en" });
  await page.goto(address);
  await page.getByRole("button", { name: "History" }).waitFor();
  const [painted, ready] = await page.evaluate("[performance.getEntriesByName('first-contentful-paint')[0].startTime, performance.now()]");
  console.log(`start: something shows after ${Math.round(painted)} ms, the first screen after ${Math.round(ready)} ms`);

  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const [{ id }] = processInfo.filter(({ type }) => type === "renderer").sort((a, b) => memoryOf(b.id) - memoryOf(a.id));
  await page.workers()[0].evaluate(STOPWATCH);
  // Without a graphics card the triangles would take all of the page's core.
  await page.evaluate("WebGL2RenderingContext.prototype.drawElements = () => {}");
  setApart([process.pid, ...processInfo.map((it) => it.id)], id);
  await measurePhoto(page, () => memoryOf(id));
  await measureMatch(page, () => memoryOf(id), id);
  await browser.close();
}

main();
