import type { Listing, Named, Season } from '../../protocol';
import { count } from '../../ui/format';

const day = { day: 'numeric', month: 'short' } as const;

/** A moment where the reader is: "Sun 5 Mar, 20:00". */
export const moment = (at: number) =>
  new Date(at).toLocaleString(undefined, { weekday: 'short', ...day, hour: 'numeric', minute: '2-digit' });

/** The day of a challenge's last moment, or of a night's start, where the reader is. */
export function eventDate(event: Listing, now: number): string {
  const date = new Date(event.kind === 'challenge' && event.closesAt ? event.closesAt - 1 : event.opensAt);
  const year = date.getFullYear() === new Date(now).getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(undefined, { ...day, year });
}

export function eventState(event: Listing, now: number): string {
  if (event.kind === 'night') return event.opensAt > now ? `Starts ${moment(event.opensAt)}` : 'Under way';
  return event.closesAt && event.closesAt > now
    ? `Closes ${moment(event.closesAt)}`
    : 'Closed: the last games are ending';
}

export const eventSize = ({ kind, rounds, variantName }: Listing) =>
  `${count(rounds, kind === 'night' ? 'round' : 'deal')} of ${variantName}`;

export const seasonDates = ({ from, to }: Season) =>
  new Intl.DateTimeFormat(undefined, { ...day, year: 'numeric', timeZone: 'UTC' }).formatRange(
    new Date(from),
    new Date(to),
  );

export function seasonState(season: Season, now: number): string {
  if (season.finished) return 'Finished';
  if (now < season.startsAt) return `Starts ${moment(season.startsAt)}`;
  return now < season.endsAt ? `Ends ${moment(season.endsAt - 60_000)}` : 'Waiting for its last games to end';
}

export function scoring({ best }: Season): string {
  const counted = best === 0 ? 'Every one counts' : best === 1 ? 'Your best one counts' : `Your best ${best} count`;
  return `A challenge or a match night is worth the share of its other players that you beat, out of 100. ${counted}.`;
}

/** Names in a sentence. The marks keep one that runs right to left from reordering the rest. */
export function names(people: readonly Named[]): string {
  const labels = people.map(({ label }) => `\u2068${label}\u2069`);
  const shown = labels.length > 4 ? [...labels.slice(0, 3), 'others'] : labels;
  return new Intl.ListFormat('en-GB').format(shown);
}

export const showPoints = (points: number) => points.toLocaleString(undefined, { maximumFractionDigits: 2 });

/** The date where the reader is, some days after a moment, as a date field holds it. */
export function localDate(at: number, days = 0): string {
  const date = new Date(at);
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate() + days)).toISOString().slice(0, 10);
}
