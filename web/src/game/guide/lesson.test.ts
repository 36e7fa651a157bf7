import { expect, test } from '@playwright/test';
import { RANKS, SUITS } from '../../rules/card';
import { judge } from '../../rules/judge';
import { ends, isTransfer, type Move } from '../../rules/move';
import { foundationUnder, legalMoves, type Position, play } from '../../rules/position';
import { bestTarget } from '../../rules/runs';
import { USUAL_VARIANT } from '../../rules/variant';
import { startOf } from '../local/game';
import { fits, SET_UP, STEPS } from './lesson';

const { rules } = USUAL_VARIANT;
const start = startOf({ rules, seed: '', setUp: SET_UP }).game;
const moves = STEPS.flatMap(({ move }) => move ?? []);
const before = (index: number): Position => moves.slice(0, index).reduce(play, start.position);

test('the lesson is laid out with two whole decks', () => {
  const { board, stock } = SET_UP;
  const cards = [...board.tableau.flat(), ...board.foundations.flatMap(foundationUnder), ...board.waste, ...stock];
  const pack = [...SUITS.repeat(2)].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  expect(cards.sort()).toEqual(pack.sort());
});

test('its moves are legal, and a tap on the card makes each', () => {
  expect(judge(rules, start, moves)).toHaveProperty('game');
  for (const [i, step] of STEPS.entries()) {
    if (!step.move || !isTransfer(step.move)) continue;
    const [from] = ends(step.move);
    expect(fits(step, [`${from}-${bestTarget(rules, before(i), from)}` as Move]), step.why).toBe(true);
  }
});

test('the queen that is kept back could go home, and the jack would then have no move', () => {
  const position = before(STEPS.findIndex(({ topic }) => topic === 2));
  expect(legalMoves(rules, position)).toContain('t2-f3');
  expect(legalMoves(rules, play(position, 't2-f3')).filter((move) => move.startsWith('t4'))).toEqual([]);
});

test('after the last step no card covers a lower one, so no move can lose', () => {
  const { tableau, waste, stock } = before(moves.length);
  for (const ranks of tableau.map((column) => column.map(({ rank }) => rank)))
    expect(ranks).toEqual([...ranks].sort((a, b) => b - a));
  expect([...waste, ...stock].map(({ rank }) => rank)).toEqual([13, 13]);
});
