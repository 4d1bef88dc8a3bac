// Keeps one whole version for use without a network. A newer one waits until the page asks for it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const VERSION = "{version}";
const FILES = "{files}".split(" ");
/** Other copies of Sonor may lie elsewhere on the same site. */
const OURS = `sonor ${worker.registration.scope} `;
const CACHE = OURS + VERSION;

async function forgetOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const name = new URL(request.url).pathname.slice(new URL(worker.registration.scope).pathname.length) || "index.html";
  const isEntrance = FILES.includes(name);
  const kept = await caches.match(isEntrance ? `${VERSION}/${name}` : name, { cacheName: CACHE });
  // A copy has no address of its own, against which its links would be read.
  return kept && isEntrance ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES.map((name) => `${VERSION}/${name}`))));
});
worker.addEventListener("activate", (event) => event.waitUntil(forgetOthers()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(worker.registration.scope)) event.respondWith(answer(event.request));
});
