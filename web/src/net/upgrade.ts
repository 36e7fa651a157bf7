import { newlyCachedBuild, opensFromCache, updateWorker } from './worker';

const key = 'fortyrace.reloadedFor';

/**
 * Reloads a page that is older than the server's build, or without one, than the service worker's. It does so once
 * for each build, as servers of two builds answer in turn during a rolling upgrade.
 */
export function reloadIfStale(build = newlyCachedBuild()): void {
  if (!build || build === document.documentElement.dataset.build) return;
  if (opensFromCache() && build !== newlyCachedBuild()) {
    // A reload would give this same page again. The next chance comes once the worker has the new one.
    void updateWorker();
    return;
  }
  try {
    if (sessionStorage.getItem(key) === build) return;
    sessionStorage.setItem(key, build);
  } catch {
    return; // With no way to remember, an old page is better than one that reloads for ever.
  }
  location.reload();
}
