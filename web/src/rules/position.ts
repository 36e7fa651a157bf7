import type { Board, Rules } from '../protocol';
import { type Card, card, isRed, RANKS } from './card';

/** "w", "t1"… or "f1"…, as in a move. The board also has one named "stock". */
export type Pile = string;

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

export function cardsIn(position: Position, pile: Pile): readonly Card[] {
  if (pile === 'w') return position.waste;
  return (pile[0] === 't' ? position.tableau : position.foundations)[Number(pile.slice(1)) - 1] ?? [];
}

export function topOf(position: Position, pile: Pile): Card | undefined {
  return cardsIn(position, pile).at(-1);
}

export const columnsOf = (position: Position): Pile[] => position.tableau.map((_, i) => `t${i + 1}`);
export const foundationsOf = (position: Position): Pile[] => position.foundations.map((_, i) => `f${i + 1}`);

export function home(position: Position): number {
  return position.foundations.reduce((sum, pile) => sum + pile.length, 0);
}

export function buildsOn(rules: Rules, moving: Pick<Card, 'rank' | 'suit'>, onto: Card): boolean {
  if (moving.rank === 0 || moving.rank !== onto.rank - 1) return false;
  if (rules.build === 'suit') return moving.suit === onto.suit;
  return rules.build === 'any' || isRed(moving.suit) !== isRed(onto.suit);
}

function founds(moving: Card, onto: Card | undefined): boolean {
  return onto ? moving.suit === onto.suit && moving.rank === onto.rank + 1 : moving.rank === 1;
}

/** The foundations that take a card, lowest first. */
export function homesFor(position: Position, moving: Card): Pile[] {
  return position.foundations.flatMap((pile, i) => (founds(moving, pile.at(-1)) ? [`f${i + 1}`] : []));
}

export function canMove(rules: Rules, position: Position, from: Pile, to: Pile): boolean {
  const moving = topOf(position, from);
  if (!moving?.name || from === to || to === 'w') return false;
  if (from[0] === 'f' && (!rules.takeback || to[0] === 'f')) return false;
  const onto = topOf(position, to);
  return to[0] === 'f' ? founds(moving, onto) : !onto || buildsOn(rules, moving, onto);
}

/** What a click on the stock does, if anything. */
export function stockMove(rules: Rules, position: Position): 'draw' | 'redeal' | undefined {
  if (position.stock.length > 0) return 'draw';
  return position.waste.length > 0 && position.pass < rules.passes ? 'redeal' : undefined;
}

/** Every legal move, with foundations numbered. */
export function legalMoves(rules: Rules, position: Position): string[] {
  const targets = [...columnsOf(position), ...foundationsOf(position)];
  const moves = ['w', ...targets].flatMap((from) =>
    targets.filter((to) => canMove(rules, position, from, to)).map((to) => `${from}-${to}`),
  );
  const turn = stockMove(rules, position);
  return turn ? [turn, ...moves] : moves;
}

export function ends(move: string): [from: Pile, to: Pile] {
  const [from = '', to = ''] = move.split('-');
  return [from, to];
}

/** Gives a bare "f" its number. */
export function numbered(position: Position, move: string): string {
  const [from, to] = ends(move);
  const moving = to === 'f' && topOf(position, from);
  return moving ? `${from}-${homesFor(position, moving)[0]}` : move;
}

function withPile(position: Position, pile: Pile, cards: readonly Card[]): Position {
  if (pile === 'w') return { ...position, waste: cards };
  const row = pile[0] === 't' ? 'tableau' : 'foundations';
  const index = Number(pile.slice(1)) - 1;
  return { ...position, [row]: position[row].map((old, i) => (i === index ? cards : old)) };
}

function transfer(position: Position, from: Pile, to: Pile): Position {
  const source = cardsIn(position, from);
  const lifted = withPile(position, from, source.slice(0, -1));
  return withPile(lifted, to, [...cardsIn(position, to), ...source.slice(-1)]);
}

/** Makes a move that is known to be legal. */
export function play(position: Position, move: string): Position {
  const { stock, waste, pass } = position;
  if (move === 'draw') return { ...position, stock: stock.slice(0, -1), waste: [...waste, ...stock.slice(-1)] };
  if (move === 'redeal') return { ...position, stock: [...waste].reverse(), waste: [], pass: pass + 1 };
  return transfer(position, ...ends(numbered(position, move)));
}

/** Takes back the numbered move that led to this position. */
export function unplay(position: Position, move: string): Position {
  const { stock, waste, pass } = position;
  if (move === 'draw') return { ...position, stock: [...stock, ...waste.slice(-1)], waste: waste.slice(0, -1) };
  if (move === 'redeal') return { ...position, stock: [], waste: [...stock].reverse(), pass: pass - 1 };
  const [from, to] = ends(move);
  return transfer(position, to, from);
}
