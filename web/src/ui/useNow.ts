import { useEffect, useState } from 'preact/hooks';

/** Reads a clock, and renders the component again at every interval. */
export function useNow(clock: { now(): number }, intervalMs = 250): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick((n) => n + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return clock.now();
}
