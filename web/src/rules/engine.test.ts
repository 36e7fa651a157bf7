import { execFileSync } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from '@playwright/test';
import { type Board, type Layout, type Rules, Variants } from '../protocol';
import { deal, dealtBoard } from './deal';
import { advance, newGame } from './game';
import type { Move } from './move';
import { fromBoard, legalMoves, toBoard } from './position';

interface Fixture {
  variant: string;
  rules: Rules;
  seed: string;
  layout: Layout;
  steps: { move: Move; board: Board; legal: string[] }[];
}

test('deals, boards and legal moves agree with the Go engine on over 10,000 positions of every variant', () => {
  const output = execFileSync('go', ['run', '../../positions'], { cwd: import.meta.dirname, maxBuffer: 1 << 28 });
  const fixtures = output
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Fixture);
  const distinct = new Set<string>();
  for (const { rules, seed, layout, steps } of fixtures) {
    expect(deal(rules, seed)).toEqual(layout);
    // The stock is kept from the game, which learns each card as a racer does: on drawing it.
    let game = newGame(fromBoard(dealtBoard(rules, layout)));
    for (const [i, { move, board, legal }] of steps.entries()) {
      const first = move === 'draw' && game.position.stock.at(-1)?.name === '';
      game = advance(game, [move], first ? board.waste.slice(-1) : []);
      const ours = { board: toBoard(game.position), legal: legalMoves(rules, game.position).sort() };
      const theirs = { board, legal: legal.sort() };
      if (!isDeepStrictEqual(ours, theirs)) expect(ours, `seed ${seed}, move ${i + 1}`).toEqual(theirs);
      distinct.add(JSON.stringify(board));
    }
  }
  expect(distinct.size).toBeGreaterThan(10_000);
  expect(new Set(fixtures.map(({ variant }) => variant)).size).toBe(Variants.length + 1);
  expect(fixtures.some(({ steps }) => steps.some(({ move }) => move === 'redeal'))).toBe(true);
});
