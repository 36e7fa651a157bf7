import { expect, test } from '@playwright/test';
import type { Rules } from '../protocol';
import { type Autoplay, automaticMove, finishingMoves } from './autoplay';
import { RANKS } from './card';
import { advance, newGame } from './game';
import type { Move } from './move';
import { fromBoard, legalMoves, type Position, play, toBoard } from './position';
import { bestTarget, planMove } from './runs';
import { isStuck } from './stuck';

const SUIT: Rules = { decks: 2, columns: 8, rows: 5, passes: 1, build: 'suit', takeback: false };
const LOWER: Rules = { ...SUIT, build: 'alternate', takeback: true };

const cards = (text: string) => text.split(' ').filter(Boolean);

/** Columns are written bottom to top, with "|" between them. */
function table(columns: string, { homes = '', waste = '', stock = '' } = {}): Position {
  const foundations = Array.from({ length: 8 }, (_, i) => cards(homes)[i] ?? '');
  const board = {
    tableau: columns.split('|').map(cards),
    foundations,
    waste: cards(waste),
    stock: cards(stock).length,
    pass: 1,
  };
  return fromBoard(board, cards(stock));
}

test.describe('autoplay', () => {
  const next = (position: Position, mode: Autoplay = 'eager', rules = SUIT) =>
    automaticMove(rules, position, mode, new Set());

  test('leaves twins that want the same spot to the player', () => {
    expect(next(table('5H|9C', { homes: '4H', waste: '5H' }))).toBeUndefined();
    expect(next(table('5H|5H|2C', { homes: '4H AC' }))).toBe('t3-f2');
  });

  test('sends up aces, and twins with a spot each', () => {
    expect(next(table('AH|AH'))).toBe('t1-f1');
    expect(next(table('5H|5H', { homes: '4H 4H' }))).toBe('t1-f1');
    expect(next(table('AH'), 'off')).toBeUndefined();
  });

  test('when safe, counts every copy and follows the build rule', () => {
    expect(next(table('5H', { homes: '4H 3H' }), 'safe')).toBeUndefined();
    expect(next(table('5H', { homes: '4H 9H' }), 'safe')).toBe('t1-f1');
    expect(next(table('5H', { homes: '4H 4H 4S 4S 4C 3C' }), 'safe', LOWER)).toBeUndefined();
    const blacksHome = table('5H', { homes: '4H 4H 4S 4S 4C 4C' });
    expect(next(blacksHome, 'safe', LOWER)).toBe('t1-f1');
    expect(next(blacksHome, 'safe', { ...SUIT, build: 'any' })).toBeUndefined();
  });

  test('leaves a card that came down, but not its twin, until the player sends it up', () => {
    let game = newGame(table('AH|AH 9C|TC'));
    for (const move of ['t1-f', 'undo', 't2-t3'] as const) game = advance(game, [move]);
    expect(automaticMove(SUIT, game.position, 'eager', game.held)).toBe('t2-f1');
    expect(advance(game, ['t1-f']).held.size).toBe(0);
  });

  test('finishes only a game that needs nothing but sending cards up', () => {
    expect(finishingMoves(table('KH QH|JH', { homes: 'TH' }))).toEqual(['t2-f1', 't1-f1', 't1-f1']);
    expect(finishingMoves(table('QH KH|JH', { homes: 'TH' }))).toBeUndefined();
    expect(finishingMoves(table('QH|JH', { homes: 'TH', stock: 'KH' }))).toBeUndefined();
  });
});

test('a run of up to 2^(empty columns) cards moves as legal single moves, and a longer one is refused', () => {
  for (let spare = 0; spare <= 13; spare++) {
    for (let count = 1; count <= 13; count++) {
      const run = [...RANKS.slice(0, count)].reverse().map((rank) => `${rank}S`);
      let position = table(`2H ${run.join(' ')}|${'|'.repeat(spare)}`);
      const plan = planMove(SUIT, position, 't1', count, 't2');
      if ('refusal' in plan) {
        expect(count).toBeGreaterThan(2 ** spare);
        expect(plan.refusal).toContain(`Only ${2 ** spare} card`);
        continue;
      }
      expect(count).toBeLessThanOrEqual(2 ** spare);
      expect(plan.moves.length, 'fits one message').toBeLessThanOrEqual(64);
      for (const move of plan.moves) {
        if (!legalMoves(SUIT, position).includes(move)) throw new Error(`${move}: ${count} cards, ${spare} spare`);
        position = play(position, move);
      }
      expect(toBoard(position).tableau.slice(0, 2)).toEqual([['2H'], run]);
    }
  }
});

test('cards out of sequence are no run', () => {
  expect(planMove(SUIT, table('9S 8H|TS||'), 't1', 2, 't2')).toHaveProperty('refusal');
});

test('a tap prefers a foundation, then a build, then an empty column', () => {
  expect(bestTarget(SUIT, table('|KC 5H|6H', { homes: '4H' }), 't2')).toBe('f1');
  expect(bestTarget(SUIT, table('|KC 5H|6H'), 't2')).toBe('t3');
  expect(bestTarget(SUIT, table('|KC 5H|6S'), 't2')).toBe('t1');
  expect(bestTarget(SUIT, table('|5H|6S'), 't2')).toBeUndefined();
});

test('a game is stuck just when every move left only repeats a position', () => {
  expect(isStuck(SUIT, table('KC 5H|9S'))).toBe(true);
  expect(isStuck(SUIT, table('KC 6H 5H|KD 6H'))).toBe(true);
  expect(isStuck(SUIT, table('KC 5H|KD 6H'))).toBe(false);
  expect(isStuck(SUIT, table('KC 6H 5H|KD 6H', { homes: '5H' }))).toBe(false);
  expect(isStuck(SUIT, table('KC 5H|9S', { stock: 'KD' }))).toBe(false);
  expect(isStuck(SUIT, table('KC 5H|9S', { waste: 'KD' }))).toBe(true);
  expect(isStuck({ ...SUIT, passes: 2 }, table('KC 5H|9S', { waste: 'KD' }))).toBe(false);
  expect(isStuck(LOWER, table('KC 9S', { homes: '8H' }))).toBe(true);
  expect(isStuck(LOWER, table('KC 9S', { homes: '8H', waste: '7C' }))).toBe(false);
});

test('a message is one step of undo and redo, and a first draw makes the steps before it final', () => {
  const start = newGame(table('9S 8S|TS|', { stock: '2C 3C' }));
  const run: Move[] = ['t1-t3', 't1-t2', 't3-t2'];
  const undone = advance(advance(start, run), ['undo', 'undo', 'undo']);
  expect([undone.position, undone.undone]).toEqual([start.position, [run]]);
  expect(advance(undone, ['t1-t3']).undone).toEqual([]);
  const drawn = advance(advance(undone, run), ['draw']);
  expect(drawn.finalSteps).toBe(2);
  expect(advance(advance(advance(drawn, ['draw']), ['redeal']), ['draw']).finalSteps).toBe(3);
});
