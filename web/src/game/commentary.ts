import { pileName } from '../board/scene';
import { spoken } from '../rules/card';
import { cardsIn, ends, home, numbered, type Position, topOf } from '../rules/position';
import type { Happening } from './seat';

/** A move that could be made, as advice. */
export function adviceFor(position: Position, move: string): string {
  if (move === 'draw' || move === 'redeal') return move === 'draw' ? 'Draw a card.' : 'Turn the waste over.';
  const [from, to] = ends(numbered(position, move));
  const where = to[0] === 'f' ? 'home' : `to ${pileName(to)}`;
  return `Move the ${spoken(topOf(position, from)?.name ?? '')} from ${from === 'w' ? 'the ' : ''}${pileName(from)} ${where}.`;
}

function told(moves: readonly string[], before: Position, after: Position): string {
  const first = moves[0] ?? '';
  if (first === 'restart') return 'Restarted.';
  if (first === 'redeal') return `Redealt. Pass ${after.pass}, ${after.stock.length} cards.`;
  if (first === 'draw') {
    const name = after.waste.at(-1)?.name;
    return name ? `Drew the ${spoken(name)}.` : '';
  }
  const [from] = ends(first);
  const [, to] = ends(moves.at(-1) ?? '');
  if (to[0] === 'f') {
    const what = moves.length > 1 ? `${moves.length} cards` : spoken(topOf(before, from)?.name ?? '');
    return `${what} home, ${home(after)} in all.`;
  }
  const count = cardsIn(after, to).length - cardsIn(before, to).length;
  const what = count > 1 ? `${count} cards` : spoken(topOf(before, from)?.name ?? '');
  const left = topOf(after, from);
  return `${what} to ${pileName(to)}. ${pileName(from)} ${left ? `shows the ${spoken(left.name)}` : 'is empty'}.`;
}

/** What a screen reader says of something that happened. */
export function commentary(happening: Happening): string {
  if (happening.kind === 'refused') return '';
  if (happening.kind === 'revealed') return `Drew the ${spoken(happening.name)}.`;
  const { kind, moves, before, after } = happening;
  if (kind !== 'undone') return (kind === 'redone' ? 'Redone: ' : '') + told(moves, before.position, after.position);
  const [from, to] = ends(before.standing.at(-1)?.[0] ?? '');
  if (!to) return `Undid the ${from}.`;
  return `Undone: ${spoken(topOf(after.position, from)?.name ?? '')} back on ${pileName(from)}.`;
}
