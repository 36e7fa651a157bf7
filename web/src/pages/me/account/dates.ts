const hourMs = 3_600_000;

export const longDate = (unixMs: number) => new Date(unixMs).toLocaleDateString(undefined, { dateStyle: 'long' });

/** When a device was last used. The server notes that once an hour, so a time of day would mislead. */
export function lastUse(usedAt: number | undefined, now: number): string {
  if (!usedAt) return 'Not used lately';
  if (now - usedAt < hourMs) return 'Used in the last hour';
  const midnight = (unixMs: number) => new Date(unixMs).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(now) - midnight(usedAt)) / (24 * hourMs));
  return `Last used ${['today', 'yesterday'][days] ?? `on ${longDate(usedAt)}`}`;
}
