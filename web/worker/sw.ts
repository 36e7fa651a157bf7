// The service worker. It keeps one cache for each build, so that the site opens with no network, and leaves the API
// alone. src/net/worker.ts is the page's side.

declare const self: ServiceWorkerGlobalScope;
/** The bundler fills these in: the build, the files that every page loads, and those that are loaded when needed. */
declare const BUILD: string;
declare const FIRST_FILES: string[];
declare const LATER_FILES: string[];

const PREFIX = 'fortyrace-';
const CACHE = PREFIX + BUILD;
/** A page that is open goes on loading its own build's files, which the server no longer has. */
const OLD_CACHES_KEPT = 2;
/** Every page has the same HTML but for its preview, so this one stands in for all. */
const SHELL = '/';
/** How long the server has to answer for a page, before the shell does. */
const PATIENCE_MS = 4_000;

/** Pages of which the server has nothing to say. They never wait for it. */
const LOCAL_PAGE = /^\/(rules)?$/;
const SERVER_PAGE = /^\/(r|daily|me)(\/|$)/;

const cached = (path: string, cacheName?: string) => caches.match(path, { cacheName, ignoreVary: true });

async function download(path: string): Promise<Response> {
  const response = await fetch(path);
  // In a rolling upgrade, a server of another build may answer. So may a proxy's sign-in page.
  const ours = path !== SHELL || (await response.clone().text()).includes(`data-build="${BUILD}"`);
  if (!response.ok || response.redirected || !ours) throw new Error(`${path} is not this build's`);
  // The body is read now, or a few unread ones would use up the browser's connections.
  return new Response(await response.blob(), response);
}

/** Adds the files that the cache lacks: all of them, or none. */
async function keep(paths: string[]): Promise<void> {
  const missing = await Promise.all(
    paths.map(async (path) => ((await cached(path, CACHE)) ? [] : [[path, await download(path)] as const])),
  );
  const cache = await caches.open(CACHE);
  for (const [path, response] of missing.flat()) await cache.put(path, response);
}

/** The shell goes in last, so that it is never there without what it loads. */
const firstFiles = [...FIRST_FILES, SHELL];

self.addEventListener('install', (event) => {
  // A first visit has just loaded the first files, so they cost it nothing. An upgrade can afford the rest.
  const files = self.registration.active ? [...LATER_FILES, ...firstFiles] : firstFiles;
  event.waitUntil(keep(files).then(() => self.skipWaiting()));
});

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.slice(0, -OLD_CACHES_KEPT).map((name) => caches.delete(name)));
  await self.clients.claim();
  for (const page of await self.clients.matchAll()) page.postMessage({ build: BUILD });
}

self.addEventListener('activate', (event) => event.waitUntil(takeOver()));

// A page says so once it has been open for a while.
self.addEventListener('message', (event) => {
  if (event.data === 'keep all') event.waitUntil(keep([...LATER_FILES, ...firstFiles]).catch(() => {}));
});

/** A file's name has its hash, so any build's cache will do. */
async function file(event: FetchEvent, path: string): Promise<Response> {
  const held = await cached(path).catch(() => undefined);
  if (held) return held;
  const response = await fetch(event.request);
  if (response.status === 200 && LATER_FILES.includes(path)) {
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
  return (await Promise.race([answer.catch(() => undefined), late])) ?? (await shell()) ?? answer;
}

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== 'GET' || origin !== self.location.origin) return;
  if (pathname.startsWith('/static/')) event.respondWith(file(event, pathname));
  else if (request.mode !== 'navigate') return;
  else if (LOCAL_PAGE.test(pathname)) event.respondWith(shell().then((held) => held ?? fetch(request)));
  else if (SERVER_PAGE.test(pathname)) event.respondWith(serverPage(request));
});

export {};
