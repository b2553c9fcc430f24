// Keeps the site for offline use, one cache for each version.
//
// Every file but index.html has its hash in its name, so a page can only ask for files of its own version.
// A new version takes over as soon as all of it is stored. Open pages go on using the cache that they began with.

import { HELD_MS, SHARED } from "./shared.js";

/** @type {{version: string, integrity: Record<string, string>}} */
// @ts-expect-error: site/assemble.py puts it before this script.
const { version, integrity } = BUILD;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const INDEX = `${scope}index.html`;
// Projects share an origin on hosts such as GitHub Pages, and so can two copies of this one.
const PREFIX = `mazefill ${scope} `;
const CACHE = PREFIX + version;
const ASK_AGAIN_MS = 2000;

/** What the share sheet sent, until a page takes it. It is never stored. @type {{files: File[], release: () => void} | null} */
let held = null;

worker.addEventListener("install", (event) => event.waitUntil(store().then(takeOver, giveUp)));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) =>
  event.data === SHARED ? handOver(event) : event.waitUntil(greet(event)),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.method === "POST" && address === `${scope}share`) event.respondWith(hold(event));
  if (request.method !== "GET") return;
  if (address === scope || address === INDEX) {
    event.respondWith(caches.match(INDEX, { cacheName: CACHE }).then((page) => page ?? fetch(request)));
  } else if (address.startsWith(`${scope}assets/`)) {
    event.respondWith(stored(address).then((file) => file ?? fetch(request)));
  }
});

/** @param {FetchEvent} event */
async function hold(event) {
  const form = await event.request.formData().catch(() => new FormData());
  const files = form.getAll("files").filter((entry) => entry instanceof File);
  event.waitUntil(
    new Promise((resolve) => {
      held = { files, release: () => resolve(null) };
      setTimeout(resolve, HELD_MS);
    }),
  );
  return Response.redirect(scope + SHARED, 303);
}

/** @param {ExtendableMessageEvent} event */
function handOver({ ports }) {
  ports[0].postMessage(held?.files ?? []);
  held?.release();
  held = null;
}

/** Chromium leaves a new version waiting if a request wakes the old one just as it is stopped. So ask twice. */
function takeOver() {
  setTimeout(() => worker.skipWaiting(), ASK_AGAIN_MS);
  return worker.skipWaiting();
}

/** Half a site is of no use, and where storage is full it takes the room of the visitor's kept maze. @param {unknown} error */
async function giveUp(error) {
  await caches.delete(CACHE);
  throw error;
}

async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/**
 * A file from any version that is stored.
 * @param {string} address
 */
async function stored(address) {
  const copies = await Promise.all((await ourCaches()).map((cacheName) => caches.match(address, { cacheName })));
  return copies.find(Boolean);
}

/** Store whatever this version lacks. Nothing is written until all of it has arrived. */
async function store() {
  const addresses = [...Object.keys(integrity).map((path) => scope + path), INDEX];
  const present = await Promise.all(addresses.map((address) => caches.match(address, { cacheName: CACHE })));
  const missing = addresses.filter((_, at) => !present[at]);
  const files = await Promise.all(missing.map((address) => (address === INDEX ? downloadPage() : obtain(address))));
  const cache = await caches.open(CACHE);
  for (const [at, address] of missing.entries()) await cache.put(address, files[at]);
}

/**
 * A file from an earlier version, the HTTP cache or the host, whichever first has the right bytes.
 * @param {string} address
 */
async function obtain(address) {
  /** @param {RequestCache} cache */
  const download = (cache) => fetch(address, { cache, integrity: integrity[address.slice(scope.length)] });
  return (await stored(address)) ?? download("force-cache").catch(() => download("reload"));
}

/** Some hosts add to a page, so it is known by its version and not by a hash. */
async function downloadPage() {
  const html = await (await fetch(INDEX, { cache: "reload" })).text();
  if (!html.includes(version)) throw new Error("The host is between two versions.");
  // A new response, since a navigation refuses one that was redirected, as index.html often is.
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/**
 * A page says which version it is. Answer with the version that is stored, and drop those that no page uses.
 * @param {ExtendableMessageEvent} event
 */
async function greet({ data: pageVersion, source }) {
  await store(); // The browser, or another project on this origin, may have emptied the caches.
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  const alone = windows.filter(({ url }) => url.startsWith(scope)).length === 1;
  const { installing, waiting } = worker.registration;
  if (alone && pageVersion === version && !installing && !waiting) {
    await Promise.all((await ourCaches()).filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  }
  source?.postMessage(version);
}
