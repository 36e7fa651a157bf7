/** A length of time as a clock shows it: 4:07, or 1:04:07. */
export function clockTime(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (n: number) => String(n).padStart(2, '0');
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** A setting's length of time in words: "20 minutes", "90 seconds". */
export function duration(seconds: number): string {
  return seconds % 60 ? count(seconds, 'second') : count(seconds / 60, 'minute');
}

/** How long something is kept, in the largest unit that is exact: "30 days", "36 hours". */
export function lifetime(seconds: number): string {
  if (seconds % 86_400 === 0) return count(seconds / 86_400, 'day');
  return seconds % 3600 ? duration(seconds) : count(seconds / 3600, 'hour');
}

export function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? '' : 's'}`;
}

export function ordinal(n: number): string {
  const teen = Math.floor(n / 10) % 10 === 1;
  return n + ((!teen && ['th', 'st', 'nd', 'rd'][n % 10]) || 'th');
}

export function dateTime(unixMs: number): string {
  return new Date(unixMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** How far off a time is, in round words: "in 3 days", "in 5 minutes". */
export function timeFromNow(unixMs: number, now: number): string {
  const minutes = Math.max(1, Math.round((unixMs - now) / 60_000));
  if (minutes < 60) return `in ${count(minutes, 'minute')}`;
  const hours = Math.round(minutes / 60);
  return `in ${hours < 48 ? count(hours, 'hour') : count(Math.round(hours / 24), 'day')}`;
}
