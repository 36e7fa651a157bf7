// The service worker. It keeps one cache for each build, so that the site opens with no network, and leaves the API
// alone. src/net/worker.ts is the page's side.

declare const self: ServiceWorkerGlobalScope;
/** The bundler fills these in: the build, and the files that every page loads, which are all that solo play needs. */
declare const BUILD: string;
declare const FIRST_FILES: string[];
/** The guided game, the rules, the keys and the strategy page, which are kept when a page asks. */
declare const GUIDE_FILES: string[];

const PREFIX = 'fortyrace-';
const CACHE = PREFIX + BUILD;
/** A page that is open goes on loading its own build's files, which the server no longer has. */
const OLD_CACHES_KEPT = 2;
/** Every page has the same HTML but for its preview, so this one stands in for all. */
const SHELL = '/';
/** How long the server has to answer for a page, before the shell does. */
const PATIENCE_MS = 4_000;

/** Pages of which the server has nothing to say. They never wait for it. */
const LOCAL_PAGE = /^\/(rules|learn|strategy)?$/;
/** Addresses that a browser may be sent to, and for which the shell is no stand-in. */
const NOT_A_PAGE = /^\/(api\/|ws\/|healthz$|readyz$|[^/]+\.\w+$)/;

const cached = (path: string, cacheName?: string) => caches.match(path, { cacheName, ignoreVary: true });

async function download(path: string): Promise<Response> {
  const response = await fetch(path);
  // In a rolling upgrade, a server of another build may answer. So may a proxy's sign-in page.
  const ours = path !== SHELL || (await response.clone().text()).includes(`data-build="${BUILD}"`);
  if (!response.ok || response.redirected || !ours) throw new Error(`${path} is not this build's`);
  // The body is read now, or a few unread ones would use up the browser's connections.
  return new Response(await response.blob(), response);
}

/** Keeps all the first files or none. A first visit has just loaded them, so they come from the browser's own cache. */
async function install(): Promise<void> {
  // The shell goes in last, so that it is never there without what it loads.
  const files = await Promise.all([...FIRST_FILES, SHELL].map(async (path) => [path, await download(path)] as const));
  const cache = await caches.open(CACHE);
  for (const [path, response] of files) await cache.put(path, response);
  await self.skipWaiting();
}

self.addEventListener('install', (event) => event.waitUntil(install()));

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.slice(0, -OLD_CACHES_KEPT).map((name) => caches.delete(name)));
  await self.clients.claim();
  for (const page of await self.clients.matchAll()) page.postMessage({ build: BUILD });
}

self.addEventListener('activate', (event) => event.waitUntil(takeOver()));

async function keep(path: string): Promise<void> {
  if (!(await cached(path, CACHE))) await (await caches.open(CACHE)).put(path, await download(path));
}

// Without a signal this fails, and the page asks again when there is one.
self.addEventListener('message', (event) => {
  if (event.data === 'guide') event.waitUntil(Promise.allSettled(GUIDE_FILES.map(keep)));
});

/** A file's name has its hash, so any build's cache will do. A lazy script or font is kept once it has been used. */
async function file(event: FetchEvent, path: string): Promise<Response> {
  const held = await cached(path).catch(() => undefined);
  if (held) return held;
  const response = await fetch(event.request);
  if (response.status === 200 && /javascript|font/.test(response.headers.get('Content-Type') ?? '')) {
    const copy = response.clone();
    event.waitUntil(caches.open(CACHE).then((cache) => cache.put(path, copy)));
  }
  return response;
}

const shell = () => cached(SHELL, CACHE).catch(() => undefined);

/** The server's own answer, with its status and preview, unless it fails or hangs. */
async function serverPage(request: Request): Promise<Response> {
  const answer = fetch(request);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([answer.catch(() => undefined), late]);
  // These two come from a proxy whose server is down.
  return response && ![502, 504].includes(response.status) ? response : ((await shell()) ?? answer);
}

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== 'GET' || origin !== self.location.origin) return;
  if (pathname.startsWith('/static/')) event.respondWith(file(event, pathname));
  else if (request.mode !== 'navigate') return;
  else if (LOCAL_PAGE.test(pathname)) event.respondWith(shell().then((held) => held ?? fetch(request)));
  else if (!NOT_A_PAGE.test(pathname)) event.respondWith(serverPage(request));
});

export {};
