import { useEffect, useState } from 'preact/hooks';

export interface Clock {
  /** The time in Unix milliseconds. */
  now(): number;
}

/** Reads a clock, and renders the component again at every interval. */
export function useNow(clock: Clock, intervalMs = 250): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick((n) => n + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return clock.now();
}
