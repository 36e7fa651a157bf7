import type { LocalGame } from '../../game/local/game';
import type { DealKind } from '../../net/seeds';
import { preferences, setPreferences } from '../../ui/preferences';

/** The wins after which rising deals are medium, and hard. */
const MEDIUM_AFTER = 3;
const HARD_AFTER = 8;

/** The kind of the next solo deal. */
export function preferredKind(): DealKind {
  const { deals, wins = [] } = preferences.peek();
  if (deals !== 'rising') return deals;
  return wins.length < MEDIUM_AFTER ? 'easy' : wins.length < HARD_AFTER ? 'medium' : 'hard';
}

/** Counts a win towards harder deals: once for each deal, and never for an endgame. */
export function noteWin({ seed, opening }: LocalGame): void {
  const { deals, wins = [] } = preferences.peek();
  if (deals === 'rising' && !opening && wins.length < HARD_AFTER && !wins.includes(seed))
    setPreferences({ wins: [...wins, seed] });
}
