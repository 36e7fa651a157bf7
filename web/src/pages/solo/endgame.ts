import { askAbout } from '../../game/local/advice';
import { type LocalGame, startOf } from '../../game/local/game';
import { endgameStart } from '../../rules/deal';
import { advance } from '../../rules/game';
import { asMoves, type Move } from '../../rules/move';

/** Asks the solver for a deal's opening, up to half the pack home. It is undefined if no win is found. */
export async function findOpening(deal: LocalGame): Promise<Move[] | undefined> {
  const line = asMoves((await askAbout(deal, 'solution', 'Dealing this endgame needs')).moves);
  let { game } = startOf(deal);
  for (const [i, move] of line.entries()) {
    game = advance(game, [move]);
    if (game.best === endgameStart(deal.rules)) return line.slice(0, i + 1);
  }
  return undefined;
}
