const key = 'fortyrace.reloadedFor';

/**
 * Reloads a page that is older than the server. It does so once for each
 * build, as servers of two builds answer in turn during a rolling upgrade.
 */
export function reloadIfStale(build: string | undefined): void {
  if (!build || build === document.documentElement.dataset.build) return;
  try {
    if (sessionStorage.getItem(key) === build) return;
    sessionStorage.setItem(key, build);
  } catch {
    return; // With no way to remember, an old page is better than one that reloads for ever.
  }
  location.reload();
}
