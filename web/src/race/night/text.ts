import type { Night } from '../../protocol';
import { count, ordinal } from '../../ui/format';

/** A starting time in the reader's own zone, which it names, since friends may compare theirs. */
export function startingTime(unixMs: number): string {
  const at = new Date(unixMs);
  return at.toLocaleString(undefined, {
    weekday: 'long',
    day: 'numeric',
    month: 'long',
    year: at.getFullYear() === new Date().getFullYear() ? undefined : 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    timeZoneName: 'short',
  });
}

/** A wait of an hour or more, in its largest unit. */
export function longWait(ms: number): string {
  const hours = Math.round(ms / 3_600_000);
  return hours < 48 ? `about ${count(hours, 'hour')}` : count(Math.round(hours / 24), 'day');
}

// A name is isolated, so that one written from right to left doesn't reorder the sentence.
const isolated = (label: string) => `\u2068${label}\u2069`;

/** How a night that is over came out, for a reader who may be on its table. */
export function outcome({ table, played, rounds }: Pick<Night, 'table' | 'played' | 'rounds'>, you?: string) {
  const [best] = table;
  if (!best) {
    return played
      ? { headline: 'No champion', detail: 'Nobody played.' }
      : { headline: 'Called off', detail: 'The night ended before its first round.' };
  }
  const champions = table.filter(({ place }) => place === 1);
  const own = table.find(({ player }) => player === you);
  const names = champions.map(({ label }) => isolated(label));
  let headline = `${names[0]} is the champion`;
  if (own?.place === 1) headline = champions.length === 1 ? 'You are the champion' : 'You share the title';
  else if (champions.length > 2) headline = `${champions.length} players share the title`;
  else if (champions.length === 2) headline = `${names.join(' and ')} share the title`;
  const length = played < rounds ? `${played} of ${rounds} rounds` : count(rounds, 'round');
  const level = own && table.some((row) => row !== own && row.place === own.place) ? 'joint ' : '';
  const yours = own && own.place > 1 ? ` You came ${level}${ordinal(own.place)} of ${table.length}.` : '';
  return { headline, detail: `${count(best.points, 'point')} from ${length}.${yours}` };
}
