/** A server that has come back is found within this time. While it is away, asking costs it nothing. */
const eagerCeilingMs = 1_400;
const ceilingMs = 4_000;
const readRetries = 3;
/** Nobody watches a spinner for longer than this between tries. */
const longestRetryAfterMs = 10_000;

/** Spreads a crowd's attempts evenly from a quarter of the ceiling up to it. */
const jitter = (ceiling: number) => ceiling * (0.25 + 0.75 * Math.random());

/**
 * The wait before the next attempt to connect, after so many that failed. `eager` is for a server that doesn't answer
 * at all. One that answers with a refusal is first given the time that it asks for.
 */
export function reconnectDelay(failures: number, { eager = false, retryAfterMs = 0 }): number {
  const ceiling = Math.min(eager || retryAfterMs > 0 ? eagerCeilingMs : ceilingMs, 300 * 2 ** failures);
  return Math.min(retryAfterMs, longestRetryAfterMs) + jitter(ceiling);
}

/** The wait before a read that found the server busy is tried again, or undefined if it is time to give up. */
export function readRetryDelay(retries: number, retryAfterMs = 0): number | undefined {
  if (retries >= readRetries || retryAfterMs > longestRetryAfterMs) return undefined;
  return retryAfterMs + jitter(500 * 2 ** retries);
}
