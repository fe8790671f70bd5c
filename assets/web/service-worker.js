// Keeps a copy of the site, so that it works offline. The build fills in the version and the files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Other copies of the site may share the origin, each in a folder of its own. */
const PREFIX = `mk61 ${worker.registration.scope} `;
const CACHE = PREFIX + "{{version}}";
const FILES = "{{files}}".split(" ");
/** After this long, a slow network counts as none. */
const PATIENCE_MS = 3000;

/** @returns {Promise<void>} */
async function keepCopy() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function dropOlderCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * The page comes from the network when it can. It names the folder of its version, whose files never change.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const cache = await caches.open(CACHE);
  if (request.mode !== "navigate") return (await cache.match(request)) ?? fetch(request);
  const isThePage = /^(index\.html)?(\?|#|$)/.test(request.url.slice(worker.registration.scope.length));
  const kept = isThePage ? await cache.match("index.html") : undefined;
  if (!kept) return fetch(request);
  const fresh = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {});
  // A copy that came through a redirect may not answer a navigation, so it is given as a new response.
  return fresh && fresh.status < 400 ? fresh : new Response(kept.body, kept);
}

worker.addEventListener("install", (event) => event.waitUntil(keepCopy()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(worker.registration.scope)) event.respondWith(answer(request));
});
