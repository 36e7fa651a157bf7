import type { Room } from '../../protocol';
import { isAlmostNeverWon } from '../../rules/winRates';

/** A word or two on the game, for the table's title. Practice may start from a position that has no win left. */
export function describeTable({ unranked, proven, difficulty, variant }: Room): string {
  if (unranked) return 'practice';
  if (proven) return difficulty ? `winnable, ${difficulty}` : 'winnable';
  return isAlmostNeverWon(variant) ? 'random deal' : '';
}
