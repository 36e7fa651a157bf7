// The page's side of the service worker, which is in web/worker. Plain HTTP has none, and then nothing here does anything.

const SCRIPT = '/sw.js';
/** An installed site can stay open for weeks, and browsers look for an upgrade only when a page opens. */
const UPDATE_PERIOD_MS = 3_600_000;

let workers: ServiceWorkerContainer | undefined;
let announced: string | undefined;

/** The build of a worker that has taken over since this page opened. */
export const newlyCachedBuild = () => announced;

/** Whether reloading would give the worker's copy of this page, whatever the server has. */
export const opensFromCache = () => !!workers?.controller && /^\/(rules|learn|strategy)?$/.test(location.pathname);

/** Has the browser look for a new build. If the server has no worker at all any more, the site is no longer kept. */
export async function updateWorker(): Promise<void> {
  const registration = await workers?.getRegistration().catch(() => undefined);
  await registration?.update().catch(async () => {
    const answer = await fetch(SCRIPT).catch(() => undefined);
    if (answer?.status === 404) await registration.unregister();
  });
}

/** Has the worker fetch and keep the guided game, which no first load includes. */
export const keepGuide = () => void workers?.ready.then(({ active }) => active?.postMessage('guide'));

export function startWorker(): void {
  try {
    workers = navigator.serviceWorker;
  } catch {
    return; // A browser that blocks storage may throw.
  }
  if (!workers) return;
  workers.onmessage = ({ data }: MessageEvent<{ build?: string }>) => {
    announced = data.build;
  };
  if (workers.controller) void updateWorker();
  else workers.register(SCRIPT).catch(() => {});
  let updatedAt = Date.now();
  document.addEventListener('visibilitychange', () => {
    if (document.hidden || Date.now() - updatedAt < UPDATE_PERIOD_MS) return;
    updatedAt = Date.now();
    void updateWorker();
  });
}
