import type { Room } from '../../protocol';
import { lifetime } from '../../ui/format';

/** A race's permanent address. It has the watch code, which outlasts the room and gives away no seat. */
export function raceAddress({ watchCode, race }: Pick<Room, 'watchCode' | 'race'>, view?: string): string {
  return `/r/${watchCode}/races/${race}${view ? `?view=${view}` : ''}`;
}

/**
 * Whether a finished race is a solo game without a move. The server keeps no result of one, but answers for it
 * from its room until the next deal.
 */
export function isUntouched({ settings, daily, standings = [] }: Room): boolean {
  return settings.seats === 1 && !daily && standings.every(({ moves }) => moves === 0);
}

export const untouchedText = 'No move was made, so this game is not kept.';

export function describeKeeping(keepResultsSeconds?: number): string {
  return `This server keeps a finished race for ${keepResultsSeconds ? lifetime(keepResultsSeconds) : 'good'}.`;
}
