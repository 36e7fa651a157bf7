import type { Rules } from '../protocol';
import { spoken } from './card';
import { type Transfer, transfer } from './move';
import { isColumn, isFoundation, type Pile, WASTE } from './pile';
import { buildsOn, canMove, cardsIn, columnsOf, homesFor, type Position, topOf } from './position';

/** The single moves that do what was asked, or why there are none. */
type Plan = { readonly moves: Transfer[] } | { readonly refusal: string };

/** How many cards can be picked up from a pile: those in sequence on top of a column, else one. */
export function runLength(rules: Rules, position: Position, pile: Pile): number {
  const cards = cardsIn(position, pile);
  if (!cards.at(-1)?.name || (isFoundation(pile) && !rules.takeback)) return 0;
  if (!isColumn(pile)) return 1;
  for (let length = 1; ; length++) {
    const [upper, lower] = [cards.at(-length), cards.at(-length - 1)];
    if (!upper || !lower || !buildsOn(rules, upper, lower)) return length;
  }
}

/**
 * The single moves that carry a run across. They park its top part in a spare column, move the rest, and then bring
 * the top part after it.
 */
function movesForRun(count: number, from: Pile, to: Pile, spare: readonly Pile[]): Transfer[] {
  const [park, ...others] = spare;
  if (count === 1 || !park) return [transfer(from, to)];
  // Each parked card moves twice as often, so park as few as will do.
  const parked = count <= spare.length + 1 ? 1 : Math.min(count >> 1, count - spare.length);
  const least = Math.max(parked, count - 2 ** others.length);
  return [
    ...movesForRun(least, from, park, others),
    ...movesForRun(count - least, from, to, others),
    ...movesForRun(least, park, to, others),
  ];
}

function tooLong(count: number, spare: number, toEmpty: boolean): string {
  const columns = `${spare === 0 ? 'no' : spare} ${toEmpty ? 'other ' : ''}empty column${spare === 1 ? '' : 's'}`;
  const most = spare === 0 ? '1 card' : `${2 ** spare} cards`;
  return `Only ${most} can move, not ${count}: cards go one at a time, and you have ${columns} to pass them through.`;
}

const BUILDS: Record<string, string> = { suit: 'in the same suit', alternate: 'in alternate colours' };

/** Plans moving the top `count` cards of a pile. Any foundation stands for the one that takes the card. */
export function planMove(rules: Rules, position: Position, from: Pile, count: number, to: Pile): Plan {
  const base = cardsIn(position, from).at(-count);
  if (!base || count > runLength(rules, position, from)) return { refusal: "That card can't be moved." };
  if (to === WASTE) return { refusal: "Cards can't go back to the waste." };
  if (isFoundation(to)) {
    if (count > 1) return { refusal: 'Cards go home one at a time.' };
    const spot = [to, ...homesFor(position, base)].find((pile) => canMove(rules, position, from, pile));
    return spot ? { moves: [transfer(from, spot)] } : { refusal: `No foundation takes the ${spoken(base.name)} now.` };
  }
  const onto = topOf(position, to);
  if (onto && !buildsOn(rules, base, onto)) {
    const rule = `columns build down ${BUILDS[rules.build] ?? 'by one rank'}`;
    return { refusal: `The ${spoken(base.name)} can't go on the ${spoken(onto.name)}: ${rule}.` };
  }
  const spare = columnsOf(position).filter((pile) => pile !== to && !topOf(position, pile));
  if (count > 2 ** spare.length) return { refusal: tooLong(count, spare.length, !onto) };
  return { moves: movesForRun(count, from, to, spare) };
}

/** Where a tap sends a pile's top card: a foundation, else a build, else an empty column. */
export function bestTarget(rules: Rules, position: Position, from: Pile): Pile | undefined {
  const moving = topOf(position, from);
  if (!moving || isFoundation(from)) return undefined;
  const open = columnsOf(position).filter((to) => canMove(rules, position, from, to));
  // Of two builds, the one that buries fewer cards out of sequence is better.
  const buried = (pile: Pile) => cardsIn(position, pile).length - runLength(rules, position, pile);
  const builds = open.filter((pile) => topOf(position, pile)).sort((a, b) => buried(a) - buried(b));
  const alone = from !== WASTE && cardsIn(position, from).length === 1;
  return homesFor(position, moving)[0] ?? builds[0] ?? (alone ? undefined : open[0]);
}
