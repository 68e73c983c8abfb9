// Keeps one whole version of the site for offline use. The build defines RELEASE above this line.

/** @type {{ version: string, files: SiteFile[] }} */
// @ts-expect-error: the build defines it.
const release = RELEASE;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
// Other sites may share the origin, so only caches with this prefix are ours.
const prefix = `stackwise ${root} `;
const cacheName = prefix + release.version;
const filesByUrl = new Map(release.files.map((file) => [root + file.path, file]));

/** @type {Texts} */
const TYPES = {
  css: "text/css",
  html: "text/html",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => {
  if (event.data === "activate") worker.skipWaiting();
});
worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  const file = filesByUrl.get(url.endsWith("/") ? `${url}index.html` : url);
  if (file && event.request.method === "GET") event.respondWith(serve(file, event.request));
});

async function ownCacheNames() {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}

/** What earlier versions and the first visit have stored, by hash. */
async function heldFiles() {
  /** @type {Map<string | null, Response>} */
  const held = new Map();
  for (const name of await ownCacheNames()) {
    for (const response of await (await caches.open(name)).matchAll()) {
      held.set(response.headers.get("x-sha256"), response);
    }
  }
  return held;
}

/** Every file is in hand and checked before any is stored, so a cache is whole or absent. */
async function fillCache() {
  // An earlier cache that cannot be read only means more to download.
  const held = await heldFiles().catch(() => new Map());
  const responses = await Promise.all(
    release.files.map((file) => obtain(file, held.get(file.hash))),
  );
  const cache = await caches.open(cacheName);
  try {
    await Promise.all(
      release.files.map((file, index) => cache.put(root + file.path, responses[index])),
    );
  } catch (error) {
    await caches.delete(cacheName);
    throw error;
  }
}

/**
 * A fresh response, so never a redirect, with the right type whatever the host says.
 * @param {SiteFile} file
 * @param {Response} [held] the same contents, from an earlier version or the first visit
 */
async function obtain(file, held) {
  const stored = await held
    ?.clone()
    .blob()
    .catch(() => undefined);
  const body = stored ?? (await download(file, "default").catch(() => download(file, "reload")));
  const headers = new Headers({
    "content-type": TYPES[file.path.split(".").pop() ?? ""] ?? "application/octet-stream",
    "x-sha256": file.hash,
  });
  if (file.path.endsWith("worker.js")) {
    headers.set(
      "content-security-policy",
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
    );
  }
  return new Response(body, { headers });
}

/**
 * @param {SiteFile} file
 * @param {RequestCache} cache
 */
async function download(file, cache) {
  const bytes = (file.hash.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
  const integrity = `sha256-${btoa(String.fromCharCode(...bytes))}`;
  return (await fetch(root + file.path, { cache, integrity })).blob();
}

async function takeOver() {
  const old = (await ownCacheNames().catch(() => [])).filter((name) => name !== cacheName);
  await Promise.allSettled(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {SiteFile} file
 * @param {Request} request
 */
async function serve(file, request) {
  const url = root + file.path;
  // Storage that is blocked or damaged must not fail a site that the network can still serve.
  const cache = await caches.open(cacheName).catch(() => undefined);
  const stored = await cache?.match(url).catch(() => undefined);
  if (stored && !(request.cache === "reload" && file.path.startsWith("runtime/"))) return stored;
  // The browser has evicted the file, or the page found it damaged: mend the cache if we can.
  try {
    const response = await obtain(file);
    await cache?.put(url, response.clone()).catch(() => {});
    return response;
  } catch {
    return stored ?? fetch(request);
  }
}
