import type { Rules } from '../protocol';
import { type Card, SUITS } from './card';
import { type Transfer, transfer } from './move';
import { type Pile, WASTE } from './pile';
import { buildsOn, columnsOf, homesFor, type Position, play, topOf } from './position';

/**
 * "eager" sends home every card that can go, unless twins compete for one foundation. "safe" sends only cards on
 * which nothing could still be built.
 */
export type Autoplay = 'eager' | 'safe' | 'off';

interface Candidate {
  readonly card: Card;
  readonly move: Transfer;
  readonly spots: number;
}

/** The cards that can go home now, lowest rank first, and a column's before the waste's. */
function candidates(position: Position): Candidate[] {
  const sources: Pile[] = [...columnsOf(position), WASTE];
  return sources
    .flatMap((pile) => {
      const card = topOf(position, pile);
      const homes = card ? homesFor(position, card) : [];
      return card && homes[0] ? [{ card, move: transfer(pile, homes[0]), spots: homes.length }] : [];
    })
    .sort((a, b) => a.card.rank - b.card.rank);
}

/** Whether no card could still need this one to build on, and each of its twins has a foundation waiting too. */
function isSafe(rules: Rules, position: Position, card: Card): boolean {
  const rank = card.rank - 1;
  const allHome = (suit: string) =>
    position.foundations.filter((pile) => pile[0]?.suit === suit && pile.length >= rank).length === rules.decks;
  const matters = (suit: string) => suit === card.suit || buildsOn(rules, { rank, suit }, card);
  return rank === 0 || [...SUITS].filter(matters).every(allHome);
}

/** The next move of autoplay, if any. A held card is never sent, but it still competes with its twins. */
export function automaticMove(
  rules: Rules,
  position: Position,
  mode: Autoplay,
  held: ReadonlySet<number>,
): Transfer | undefined {
  if (mode === 'off') return undefined;
  const all = candidates(position);
  return all.find(({ card, spots }) => {
    if (held.has(card.id)) return false;
    if (mode === 'safe') return isSafe(rules, position, card);
    return all.filter((other) => other.card.name === card.name).length <= spots;
  })?.move;
}

/** The moves that send up whatever can go, until nothing can. */
export function movesHome(start: Position): Transfer[] {
  const moves: Transfer[] = [];
  for (let position = start; ; ) {
    const next = candidates(position)[0];
    if (!next) return moves;
    moves.push(next.move);
    position = play(position, next.move);
  }
}

/** The rest of the game, when nothing is left but to send cards up. */
export function finishingMoves(position: Position): Transfer[] | undefined {
  if (position.stock.length > 0) return undefined;
  const moves = movesHome(position);
  const left = position.tableau.reduce((sum, column) => sum + column.length, position.waste.length);
  return left > 0 && moves.length === left ? moves : undefined;
}
