// The service worker. It keeps one whole build of the page, so that the site starts and plays
// against bots with no network. It answers nothing else: the API, /embed and /admin pass it by.
// It also shows the notices that come by Web Push.
"use strict";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const BUILD = "__BUILD__";
const FILES = ["__FILES__"];

const ROOT = worker.registration.scope;
/** Sites under other base paths of this origin have caches of their own. */
const FAMILY = `paizhuo ${ROOT} `;
const CACHE = FAMILY + BUILD;
/** The page's own routes, which all share one HTML file. */
const PAGE = /^$|^(t|local|replay|learn|match|rewards|leaderboards|me|move|games|lobby|keep|r|key)(\/|$)/;
/** The worker for logic files is kept from its first use on. */
const ON_DEMAND = "assets/scripts";
const PATIENCE_MS = 3000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const path = request.url.slice(ROOT.length).split(/[?#]/)[0];
  if (request.mode === "navigate") {
    if (PAGE.test(path)) event.respondWith(page(request));
  } else if (path.startsWith("assets/") || FILES.includes(path)) {
    event.respondWith(file(request));
  }
});

worker.addEventListener("push", (event) => {
  const { title, body, path } = event.data?.json() ?? {};
  const options = { body, tag: path, renotify: true, data: ROOT + path, icon: `${ROOT}icon-192.png` };
  event.waitUntil(worker.registration.showNotification(title, options));
});
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data));
});

/** @returns {Promise<void>} */
async function install() {
  const html = await fetch(ROOT, { cache: "no-cache" });
  // HTML from a server that was upgraded just now would name files that are not kept here.
  if (!html.ok || !(await html.clone().text()).includes(`data-build="${BUILD}"`)) {
    throw new Error(`the server no longer serves build ${BUILD}`);
  }
  const cache = await caches.open(CACHE);
  const ranScripts = await hasKept(ON_DEMAND);
  await cache.addAll(FILES.filter((path) => ranScripts || !path.startsWith(ON_DEMAND)).map((path) => ROOT + path));
  await cache.put(ROOT, html);
  await worker.skipWaiting();
}

/**
 * Whether any build has kept a file whose path begins so.
 * @param {string} start
 * @returns {Promise<boolean>}
 */
async function hasKept(start) {
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  const lists = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return lists.flat().some((request) => request.url.startsWith(ROOT + start));
}

/** @returns {Promise<void>} */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  // The build before stays: a page of it that is still open may yet load its Web Worker.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {RequestInfo} request
 * @param {string} [cacheName] Any cache if left out.
 * @returns {Promise<Response | undefined>}
 */
function kept(request, cacheName) {
  return caches.match(request, { cacheName, ignoreVary: true }).catch(() => undefined);
}

/**
 * The server's HTML, unless the server is out of reach, slow or failing.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const fresh = fetch(request);
  /** @type {Promise<null>} */
  const impatience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const prompt = await Promise.race([fresh.catch(() => null), impatience]);
  if (prompt && prompt.status < 500) return prompt;
  return (await kept(ROOT, CACHE)) ?? fresh;
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function file(request) {
  const known = (await kept(request, CACHE)) ?? (await kept(request));
  if (known) return known;
  const fresh = await fetch(request);
  if (fresh.ok && request.url.startsWith(ROOT + ON_DEMAND)) {
    const copy = fresh.clone();
    caches.open(CACHE).then((cache) => cache.put(request, copy)).catch(() => undefined);
  }
  return fresh;
}
