import { readFileSync } from 'node:fs';
import type { Rules } from '../../src/protocol';
import { deal, dealtBoard } from '../../src/rules/deal';
import { asMoves, ends, goesHome, isTransfer, type Move, type Transfer } from '../../src/rules/move';
import { isColumn, WASTE } from '../../src/rules/pile';
import { fromBoard, legalMoves, type Position, play, stockMove, topOf } from '../../src/rules/position';

const rules = (decks: number, columns: number, rows: number, more: Partial<Rules> = {}): Rules => ({
  decks,
  columns,
  rows,
  passes: 1,
  build: 'suit',
  takeback: false,
  ...more,
});

export const VARIANTS = {
  'forty-and-eight': rules(2, 8, 5, { passes: 2 }),
  'forty-and-eight-one-pass': rules(2, 8, 5),
  'lower-48': rules(2, 8, 5, { passes: 2, build: 'alternate', takeback: true }),
  'forty-thieves': rules(2, 10, 4),
  'forty-thieves-3': rules(3, 12, 4),
  'forty-thieves-4': rules(4, 14, 6),
  'forty-nine': rules(2, 7, 7, { build: 'any' }),
};
export type VariantId = keyof typeof VARIANTS;

/** A game part of the way through. */
export interface Situation {
  variant: VariantId;
  seed: string;
  moves: Move[];
  position: Position;
}

export function dealt(variant: VariantId, seed: string): Situation {
  const layout = deal(VARIANTS[variant], seed);
  return { variant, seed, moves: [], position: fromBoard(dealtBoard(VARIANTS[variant], layout), layout.stock) };
}

export function after(situation: Situation, ...moves: Move[]): Situation {
  return { ...situation, moves: [...situation.moves, ...moves], position: moves.reduce(play, situation.position) };
}

/** Every position of the variant's winning record, from the deal to the win. */
export function wonGame(variant: VariantId): Situation[] {
  const record = readFileSync(new URL(`../../../engine/testdata/won/${variant}.txt`, import.meta.url), 'utf8');
  const [head = '', moves = ''] = record.split('moves:');
  let situation = dealt(variant, /seed: (\d+)/.exec(head)?.[1] ?? '');
  const all = [situation];
  for (const move of asMoves(moves.trim().split(/\s+/))) {
    situation = after(situation, move);
    all.push(situation);
  }
  return all;
}

/** The winning record, and then games that send up what they can, build from the waste, and draw. */
function* situations(variant: VariantId): Generator<Situation> {
  yield* wonGame(variant);
  for (let seed = 1; seed <= 300; seed++) {
    for (let situation = dealt(variant, String(seed)); ; ) {
      yield situation;
      const { position } = situation;
      const legal = legalMoves(VARIANTS[variant], position);
      const builds = (move: Transfer) => ends(move)[0] === WASTE && topOf(position, ends(move)[1]);
      const move =
        legal.find(goesHome) ?? legal.filter(isTransfer).find(builds) ?? stockMove(VARIANTS[variant], position);
      if (!move) break;
      situation = after(situation, move);
    }
  }
}

/** The first of some moves that goes from one column to another. */
export const columnToColumn = (moves: Move[]) => moves.filter(isTransfer).find((move) => ends(move).every(isColumn));

/** The first situation in which `probe` finds something, with what it found. */
export function find<T>(
  probe: (position: Position, legal: Move[]) => T | false | undefined,
  variant: VariantId = 'forty-and-eight',
): [Situation, T] {
  for (const situation of situations(variant)) {
    const found = probe(situation.position, legalMoves(VARIANTS[variant], situation.position));
    if (found) return [situation, found];
  }
  throw new Error(`No game of ${variant} reaches such a position.`);
}
