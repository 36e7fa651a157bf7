import type { Daily, DailyEntry } from '../../protocol';
import { describeAttempt } from '../../race/describe';
import { ordinal } from '../../ui/format';

const squares = 8;

type Day = Pick<Daily, 'date' | 'variantName' | 'goal' | 'entries'>;
type Result = Pick<DailyEntry, 'home' | 'elapsedMs' | 'place'>;

/** A result to paste into a chat. It names no card and no move. */
export function shareText(day: Day, result: Result, streak: number, url: string): string {
  const full = Math.floor((squares * result.home) / day.goal);
  const part = (squares * result.home) % day.goal ? 1 : 0;
  const bar = '🟩'.repeat(full) + '🟨'.repeat(part) + '⬜'.repeat(squares - full - part);
  return [
    `Fortyrace ${day.date} · ${day.variantName}`,
    bar,
    describeAttempt(result, day.goal),
    `${ordinal(result.place)} of ${day.entries}${streak > 1 ? ` · 🔥 ${streak} days` : ''}`,
    url,
  ].join('\n');
}
