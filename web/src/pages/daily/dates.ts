// A date is a UTC day, written 2026-01-31, and a month is written 2026-01. No time zone shifts either.

const dayMs = 86_400_000;

export const dateAt = (unixMs: number) => new Date(unixMs).toISOString().slice(0, 10);
export const addDays = (date: string, days: number) => dateAt(Date.parse(date) + days * dayMs);
export const monthOf = (date: string) => date.slice(0, 7);

export function addMonths(month: string, months: number): string {
  const first = new Date(`${month}-01`);
  return monthOf(dateAt(first.setUTCMonth(first.getUTCMonth() + months)));
}

/** A month's dates, and how many days of its first week, from Monday, come before them. */
export function daysOf(month: string): { lead: number; dates: string[] } {
  const first = `${month}-01`;
  const dates = Array.from({ length: 31 }, (_, i) => addDays(first, i)).filter((date) => monthOf(date) === month);
  return { lead: (new Date(first).getUTCDay() + 6) % 7, dates };
}

export function showDate(date: string, parts: Intl.DateTimeFormatOptions): string {
  return new Date(date).toLocaleDateString(undefined, { ...parts, timeZone: 'UTC' });
}

/** The time of day where the reader is. */
export function localTime(unixMs: number): string {
  return new Date(unixMs).toLocaleTimeString(undefined, { timeStyle: 'short' });
}
