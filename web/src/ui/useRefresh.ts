import { useEffect } from 'preact/hooks';
import type { Loaded } from './useLoad';
import type { Clock } from './useNow';

/** How long after a moment the server is sure to have seen it pass. */
const slackMs = 200;

/** The usual wait, or less if one of the moments at which the answer changes comes sooner. */
export function waitAtMost(usualMs: number, clock: Clock, moments: number[]): number {
  return Math.min(usualMs, ...moments.map((at) => at - clock.now() + slackMs).filter((ms) => ms > 0));
}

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
