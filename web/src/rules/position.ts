import type { Board, Rules } from '../protocol';
import { type Card, card, isRed, RANKS } from './card';
import { ends, isTransfer, type Move, type StockMove, type Transfer, transfer } from './move';
import {
  ANY_FOUNDATION,
  columnAt,
  foundationAt,
  indexOf,
  isColumn,
  isFoundation,
  type Pile,
  STOCK,
  WASTE,
} from './pile';

/** The table, never changed in place. Every pile runs from bottom to top. */
export interface Position {
  readonly tableau: readonly (readonly Card[])[];
  readonly foundations: readonly (readonly Card[])[];
  readonly waste: readonly Card[];
  readonly stock: readonly Card[];
  readonly pass: number;
}

/** The cards of a foundation whose top card is `top`, from the ace up. */
export function foundationUnder(top: string): string[] {
  if (!top) return [];
  return [...RANKS.slice(0, RANKS.indexOf(top.charAt(0)) + 1)].map((rank) => rank + top.charAt(1));
}

/** Sets out a board. `stock` lists the face-down cards, first drawn first, where they are known. */
export function fromBoard(board: Board, stock: readonly string[] = []): Position {
  let id = 0;
  const cards = (names: readonly string[]) => names.map((name) => card(id++, name));
  return {
    tableau: board.tableau.map(cards),
    foundations: board.foundations.map((top) => cards(foundationUnder(top))),
    waste: cards(board.waste),
    stock: cards(Array.from({ length: board.stock }, (_, i) => stock[i] ?? '')).reverse(),
    pass: board.pass,
  };
}

export function toBoard(position: Position): Board {
  const names = (cards: readonly Card[]) => cards.map((each) => each.name);
  return {
    tableau: position.tableau.map(names),
    foundations: position.foundations.map((pile) => pile.at(-1)?.name ?? ''),
    waste: names(position.waste),
    stock: position.stock.length,
    pass: position.pass,
  };
}

/** The face-up cards of a pile, of which the stock has none. */
export function cardsIn(position: Position, pile: Pile): readonly Card[] {
  if (pile === WASTE) return position.waste;
  if (pile === STOCK) return [];
  return (isColumn(pile) ? position.tableau : position.foundations)[indexOf(pile)] ?? [];
}

export function topOf(position: Position, pile: Pile): Card | undefined {
  return cardsIn(position, pile).at(-1);
}

export const columnsOf = (position: Position): Pile[] => position.tableau.map((_, i) => columnAt(i));
export const foundationsOf = (position: Position): Pile[] => position.foundations.map((_, i) => foundationAt(i));

export function home(position: Position): number {
  return position.foundations.reduce((sum, pile) => sum + pile.length, 0);
}

export function buildsOn(rules: Rules, moving: Pick<Card, 'rank' | 'suit'>, onto: Card): boolean {
  if (moving.rank === 0 || moving.rank !== onto.rank - 1) return false;
  if (rules.build === 'suit') return moving.suit === onto.suit;
  return rules.build === 'any' || isRed(moving.suit) !== isRed(onto.suit);
}

function fitsFoundation(moving: Card, onto: Card | undefined): boolean {
  return onto ? moving.suit === onto.suit && moving.rank === onto.rank + 1 : moving.rank === 1;
}

/** The foundations that take a card, lowest first. */
export function homesFor(position: Position, moving: Card): Pile[] {
  return position.foundations.flatMap((pile, i) => (fitsFoundation(moving, pile.at(-1)) ? [foundationAt(i)] : []));
}

export function canMove(rules: Rules, position: Position, from: Pile, to: Pile): boolean {
  const moving = topOf(position, from);
  if (!moving?.name || from === to || to === WASTE) return false;
  if (isFoundation(from) && (!rules.takeback || isFoundation(to))) return false;
  const onto = topOf(position, to);
  return isFoundation(to) ? fitsFoundation(moving, onto) : !onto || buildsOn(rules, moving, onto);
}

/** What a click on the stock does, if anything. */
export function stockMove(rules: Rules, position: Position): StockMove | undefined {
  if (position.stock.length > 0) return 'draw';
  return position.waste.length > 0 && position.pass < rules.passes ? 'redeal' : undefined;
}

/** Every legal move, with foundations numbered. */
export function legalMoves(rules: Rules, position: Position): Move[] {
  const targets = [...columnsOf(position), ...foundationsOf(position)];
  const sources: Pile[] = [WASTE, ...targets];
  const moves = sources.flatMap((from) =>
    targets.filter((to) => canMove(rules, position, from, to)).map((to) => transfer(from, to)),
  );
  const turn = stockMove(rules, position);
  return turn ? [turn, ...moves] : moves;
}

/** The same move, with ANY_FOUNDATION replaced by the foundation that takes the card. */
export function numbered<M extends Move>(position: Position, move: M): M | Transfer {
  if (!isTransfer(move)) return move;
  const [from, to] = ends(move);
  const moving = to === ANY_FOUNDATION && topOf(position, from);
  const foundation = moving && homesFor(position, moving)[0];
  return foundation ? transfer(from, foundation) : move;
}

function withPile(position: Position, pile: Pile, cards: readonly Card[]): Position {
  if (pile === WASTE) return { ...position, waste: cards };
  if (pile === STOCK) return position;
  const row = isColumn(pile) ? 'tableau' : 'foundations';
  const index = indexOf(pile);
  return { ...position, [row]: position[row].map((old, i) => (i === index ? cards : old)) };
}

function moveTopCard(position: Position, from: Pile, to: Pile): Position {
  const source = cardsIn(position, from);
  const lifted = withPile(position, from, source.slice(0, -1));
  return withPile(lifted, to, [...cardsIn(position, to), ...source.slice(-1)]);
}

/** Makes a move that is known to be legal. Undo and restart need the history, so they are left to game.ts. */
export function play(position: Position, move: Move): Position {
  const { stock, waste, pass } = position;
  if (move === 'draw') return { ...position, stock: stock.slice(0, -1), waste: [...waste, ...stock.slice(-1)] };
  if (move === 'redeal') return { ...position, stock: [...waste].reverse(), waste: [], pass: pass + 1 };
  return isTransfer(move) ? moveTopCard(position, ...ends(numbered(position, move))) : position;
}

/** Takes back the numbered move that led to this position. */
export function unplay(position: Position, move: Move): Position {
  const { stock, waste, pass } = position;
  if (move === 'draw') return { ...position, stock: [...stock, ...waste.slice(-1)], waste: waste.slice(0, -1) };
  if (move === 'redeal') return { ...position, stock: [], waste: [...stock].reverse(), pass: pass - 1 };
  if (!isTransfer(move)) return position;
  const [from, to] = ends(move);
  return moveTopCard(position, to, from);
}
