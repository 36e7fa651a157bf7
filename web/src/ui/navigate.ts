import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';

/** The address that the router shows. */
export const address = signal(new URL(location.href));

/** Goes to another page of the app without loading it anew. */
export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', to);
  address.value = new URL(location.href);
  if (!replace) scrollTo(0, 0);
}

/** Makes plain links and the Back button use navigate. */
export function followLinks(): void {
  addEventListener('popstate', () => {
    address.value = new URL(location.href);
  });
  addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    if (!link || link.origin !== location.origin || link.target || link.hasAttribute('download')) return;
    if (event.defaultPrevented || event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey)
      return;
    event.preventDefault();
    navigate(link.href);
  });
}

/** Names the tab, unless the title is undefined. */
export function useTitle(title: string | undefined): void {
  useEffect(() => {
    if (title !== undefined) document.title = title ? `${title} · Fortyrace` : 'Fortyrace';
  }, [title]);
}
