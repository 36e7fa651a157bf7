import type { Rules } from '../protocol';
import { ends, isTransfer } from './move';
import { canMove, home, legalMoves, type Position, play, stockMove } from './position';

// A player who can reach more positions than this is not called stuck.
const SEARCH_LIMIT = 400;

/** A key that is equal for positions that differ only in the order of their columns or foundations. */
function keyOf(position: Position): string {
  return position.tableau
    .map((column) => column.map((card) => card.name).join(''))
    .sort()
    .join();
}

/** Whether every move left only shuffles cards to and fro: each can be reversed, and none gets more home. */
export function isStuck(rules: Rules, start: Position): boolean {
  if (stockMove(rules, start) || start.waste.at(-1)?.name === '') return false;
  const reached = new Map([[keyOf(start), start]]);
  for (const position of reached.values()) {
    if (reached.size > SEARCH_LIMIT) return false;
    for (const move of legalMoves(rules, position)) {
      if (!isTransfer(move)) return false;
      const [from, to] = ends(move);
      const next = play(position, move);
      if (home(next) > home(start) || !canMove(rules, next, to, from)) return false;
      if (!reached.has(keyOf(next))) reached.set(keyOf(next), next);
    }
  }
  return home(start) < 52 * rules.decks;
}
