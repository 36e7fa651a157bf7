import { spoken } from '../rules/card';
import { ends, isTransfer, type Move } from '../rules/move';
import { isFoundation, pileName, WASTE } from '../rules/pile';
import { cardsIn, home, numbered, type Position, topOf } from '../rules/position';
import type { SeatEvent } from './seat';

/** A move that could be made, as advice. */
export function adviceFor(position: Position, move: Move): string {
  if (!isTransfer(move)) return move === 'draw' ? 'Draw a card.' : 'Turn the waste over.';
  const [from, to] = ends(numbered(position, move));
  const where = isFoundation(to) ? 'home' : `to ${pileName(to)}`;
  return `Move the ${spoken(topOf(position, from)?.name ?? '')} from ${from === WASTE ? 'the ' : ''}${pileName(from)} ${where}.`;
}

function describeMoves(moves: readonly Move[], before: Position, after: Position): string {
  const [first, last] = [moves[0], moves.at(-1)];
  if (!first || !last) return '';
  if (first === 'restart' || first === 'undo') return 'Restarted.';
  if (first === 'redeal') return `Redealt. Pass ${after.pass}, ${after.stock.length} cards.`;
  if (first === 'draw') {
    const name = after.waste.at(-1)?.name;
    return name ? `Drew the ${spoken(name)}.` : '';
  }
  if (!isTransfer(first) || !isTransfer(last)) return '';
  const [from] = ends(first);
  const [, to] = ends(last);
  if (isFoundation(to)) {
    const what = moves.length > 1 ? `${moves.length} cards` : spoken(topOf(before, from)?.name ?? '');
    return `${what} home, ${home(after)} in all.`;
  }
  const count = cardsIn(after, to).length - cardsIn(before, to).length;
  const what = count > 1 ? `${count} cards` : spoken(topOf(before, from)?.name ?? '');
  const left = topOf(after, from);
  return `${what} to ${pileName(to)}. ${pileName(from)} ${left ? `shows the ${spoken(left.name)}` : 'is empty'}.`;
}

/** What a screen reader says of something that happened. */
export function commentary(event: SeatEvent): string {
  if (event.kind === 'refused') return '';
  if (event.kind === 'revealed') return `Drew the ${spoken(event.name)}.`;
  const { kind, moves, before, after } = event;
  if (kind !== 'undone')
    return (kind === 'redone' ? 'Redone: ' : '') + describeMoves(moves, before.position, after.position);
  const move = before.steps.at(-1)?.[0];
  if (!move) return '';
  if (!isTransfer(move)) return `Undid the ${move}.`;
  const [from] = ends(move);
  return `Undone: ${spoken(topOf(after.position, from)?.name ?? '')} back on ${pileName(from)}.`;
}
