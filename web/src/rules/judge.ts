import type { Rules } from '../protocol';
import { spoken } from './card';
import { advance, type Game } from './game';
import { ends, isTransfer, type Move } from './move';
import { isFoundation } from './pile';
import { canMove, numbered, stockMove, topOf } from './position';

/** A move in words, if it is illegal, as they would follow "You have". */
function illegal(rules: Rules, { position, steps }: Game, move: Move): string | undefined {
  if (move === 'undo' || move === 'restart') return steps.length > 0 ? undefined : 'gone back beyond the deal';
  if (!isTransfer(move)) {
    if (stockMove(rules, position) === move) return undefined;
    return move === 'draw' ? 'drawn from an empty stock' : `begun pass ${position.pass + 1} through the stock`;
  }
  const [from, to] = ends(numbered(position, move));
  if (canMove(rules, position, from, to)) return undefined;
  const [moving, onto] = [topOf(position, from), topOf(position, to)];
  if (!moving) return 'moved from an empty pile';
  if (isFoundation(from) && !rules.takeback) return `taken the ${spoken(moving.name)} back from a foundation`;
  return `put the ${spoken(moving.name)} ${onto ? `on the ${spoken(onto.name)}` : 'home'}`;
}

/** Plays moves of a game whose cards are all known. It gives the game after them, or says which is illegal. */
export function judge(rules: Rules, before: Game, moves: readonly Move[]): { game: Game } | { refusal: string } {
  let game = before;
  for (const move of moves) {
    const words = illegal(rules, game, move);
    if (words) return { refusal: `You have ${words}, which these rules don’t allow.` };
    game = advance(game, [move]);
  }
  return { game };
}
