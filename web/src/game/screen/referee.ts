import type { Referee } from '../../board/hand';
import type { Scene, SceneCard } from '../../board/scene';
import type { Rules } from '../../protocol';
import type { Game } from '../../rules/game';
import { transfer } from '../../rules/move';
import { isColumn, type Pile, WASTE } from '../../rules/pile';
import { canMove, cardsIn, columnsOf, foundationsOf, type Position, stockMove, topOf } from '../../rules/position';
import { bestTarget, planMove, runLength } from '../../rules/runs';
import type { Seat } from '../seat';
import { announce, refuse } from './announcer';

export function sceneOfGame({ position, held }: Game, rules: Rules, queued: number): Scene {
  const faceUp: Pile[] = [...columnsOf(position), WASTE, ...foundationsOf(position)];
  const piles = new Map<Pile, SceneCard[]>(
    faceUp.map((pile) => [pile, cardsIn(position, pile).map(({ id, name }) => ({ name, held: held.has(id) }))]),
  );
  return { piles, stock: position.stock.length, pass: position.pass, passes: rules.passes, queued };
}

/** Answers the board's questions by the rules, and passes its moves to the seat. */
export function refereeFor(seat: Seat, browseWaste: () => void): Referee {
  /** Asks about the game as it stands; when the player can't move, the answer is `otherwise`. */
  const ask = <T>(otherwise: T, question: (rules: Rules, position: Position) => T): T => {
    const [rules, game] = [seat.link.room.peek()?.rules, seat.game.peek()];
    return rules && game && seat.playing.peek() ? question(rules, game.position) : otherwise;
  };
  return {
    announce,
    browseWaste,
    liftable: (from) => ask(0, (rules, position) => runLength(rules, position, from)),
    targets: (from, count) =>
      ask([], (rules, position) => [
        ...foundationsOf(position).filter((to) => count === 1 && canMove(rules, position, from, to)),
        ...columnsOf(position).filter((to) => to !== from && 'moves' in planMove(rules, position, from, count, to)),
      ]),
    countFor: (from, to) =>
      ask(1, (rules, position) => {
        const count = (isColumn(to) ? (topOf(position, to)?.rank ?? 0) : 0) - (topOf(position, from)?.rank ?? 0);
        return count > 1 && count <= runLength(rules, position, from) ? count : 1;
      }),
    move: (from, count, to) =>
      ask(false, (rules, position) => {
        const plan = planMove(rules, position, from, count, to);
        if ('moves' in plan) seat.play(plan.moves);
        else refuse(plan.refusal);
        return 'moves' in plan;
      }),
    playBest: (from) =>
      ask(false, (rules, position) => {
        const to = bestTarget(rules, position, from);
        if (to) seat.play([transfer(from, to)]);
        else announce('That card has no move.');
        return to !== undefined;
      }),
    turnStock: () =>
      ask(undefined, (rules, position) => {
        if (stockMove(rules, position)) seat.turnStock();
        else refuse(position.waste.length > 0 ? 'That was the last pass through the stock.' : 'The stock is empty.');
      }),
  };
}
