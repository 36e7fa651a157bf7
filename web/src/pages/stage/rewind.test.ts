import assert from 'node:assert/strict';
import { test } from '@playwright/test';
import type { Rules, Standing, TimedTurn } from '../../protocol';
import { racer, roomOf } from '../../race/sampleRoom';
import { deal } from '../../rules/deal';
import { rewind } from './rewind';

const rules: Rules = { decks: 2, columns: 8, rows: 5, passes: 2, build: 'suit', takeback: false };
const turn = (ms: number, home: number): TimedTurn => ({ ms, home, moves: ['draw'] });

const frameAt = rewind({
  layout: deal(rules, '1'),
  room: roomOf([racer('ann', 2, 3), racer('bo', 1, 3)], {
    rules,
    phase: 'finished',
    standings: [
      { player: 'bo', place: 1, outcome: 'resigned' },
      { player: 'ann', place: 2, outcome: 'timeout' },
    ] as Standing[],
  }),
  games: [
    { player: 'bo', turns: [turn(200, 2), turn(300, 3), turn(400, 1)] },
    { player: 'ann', turns: [turn(100, 2), turn(300, 3)] },
  ],
});

test('a replay ranks by the most cards ever home, then by who was first, and gives nothing away at the deal', () => {
  const lanes = (ms: number) =>
    frameAt(ms).lanes.map(({ id, best, outcome = '' }) => `${id} ${best} ${outcome}`.trim());
  assert.deepEqual([0, 200, 300, 400].map(lanes), [
    ['ann 0', 'bo 0'],
    ['ann 2', 'bo 2'],
    ['bo 3', 'ann 3'],
    ['bo 3 resigned', 'ann 3'],
  ]);
});

test('a replayed board follows the clock forwards and backwards', () => {
  const stocks = [0, 200, 400, 300, 0].map((ms) => frameAt(ms).boardOf?.('bo')?.board.stock);
  assert.deepEqual(stocks, [64, 63, 61, 62, 64]);
});
