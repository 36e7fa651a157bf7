import type { MonthFigures } from '../../protocol';

export const NONE = '–';

export const whole = (n: number) => n.toLocaleString();

export const decimal = (n: number | undefined) => n?.toLocaleString(undefined, { maximumFractionDigits: 1 }) ?? NONE;

/** A whole percentage, which is 0 only without a win and 100 only without a loss. */
export function winRate({ won, played }: { won: number; played: number }): number {
  if (won === 0) return 0;
  return won === played ? 100 : Math.min(99, Math.max(1, Math.round((100 * won) / played)));
}

const numberOf = (month: string) => 12 * Number(month.slice(0, 4)) + Number(month.slice(5)) - 1;
const nameOf = (n: number) => `${Math.floor(n / 12)}-${String((n % 12) + 1).padStart(2, '0')}`;

/** Every month from the first that was played to the last, and as many before those as it takes to have `least`. */
export function withoutGaps(months: MonthFigures[], least: number): MonthFigures[] {
  const played = new Map(months.map((figures) => [numberOf(figures.month), figures]));
  if (played.size === 0) return [];
  const last = Math.max(...played.keys());
  const first = Math.min(...played.keys(), last - least + 1);
  return Array.from(
    { length: last - first + 1 },
    (_, i) => played.get(first + i) ?? { month: nameOf(first + i), played: 0, won: 0 },
  );
}

/** The server's months are Gregorian, whatever the reader's calendar. */
export function monthName(month: string, format: Intl.DateTimeFormatOptions): string {
  return new Date(`${month}-15T00:00Z`).toLocaleDateString('en', { ...format, timeZone: 'UTC' });
}
