import { useEffect } from 'preact/hooks';
import type { Loaded } from './useLoad';

/**
 * Loads again `waitMs` after each answer or failure while the page is in sight, and whenever it comes back into sight.
 * Without a wait, it does neither.
 */
export function useRefresh({ value, error, reload }: Loaded<unknown>, waitMs: number | undefined): void {
  useEffect(() => {
    if (waitMs === undefined || (value === undefined && !error)) return;
    const refresh = () => document.hidden || reload();
    const timer = setTimeout(refresh, waitMs);
    document.addEventListener('visibilitychange', refresh);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', refresh);
    };
  }, [value, error]);
}
