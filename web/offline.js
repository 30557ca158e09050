// The service worker, which keeps a copy of the site so that it works with no network.
// `scripts/web` puts `BUILD`, the name of the build's folder, and `FILES` above this.

/* global BUILD, FILES */

/** Other copies of the site may share this host. */
const PREFIX = `omenfall ${registration.scope} `;
const CACHE = PREFIX + BUILD;
/** How long to wait for a newer page on a poor connection. */
const PATIENCE_MILLISECONDS = 3000;

addEventListener("install", (event) => {
  // Not from the browser's cache unchecked, which may hold the page of an earlier build.
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

// This waits until no tab runs an earlier build, whose workers may still need its files.
addEventListener("activate", (event) => {
  const tidy = async () => {
    const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(earlier.map((name) => caches.delete(name)));
    await clients.claim();
  };
  event.waitUntil(tidy());
});

addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(registration.scope)) event.respondWith(respond(event.request));
});

/**
 * A build's files never change, so only the page itself is asked for again.
 * @param {Request} request
 */
async function respond(request) {
  const address = request.url.replace(/index\.html(?=$|[?#])/, "");
  const kept = await caches.match(address, { cacheName: CACHE, ignoreSearch: true });
  if (!kept) return (await caches.match(request)) ?? fetch(request);
  if (request.mode !== "navigate") return kept;
  const fresh = fetch(request).then((response) => (response.status < 400 ? response : kept), () => kept);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept))]);
}
