import { expect, test } from '@playwright/test';
import { racer, roomOf } from '../sampleRoom';
import { finishersByPoints, finishersOf, stepsOf } from './steps';

const stepsFor = (...places: number[]) =>
  stepsOf(places.map((place, i) => ({ id: `${i}`, label: '', place, score: '' }))).map(
    ({ place, finishers }) => `${place}×${finishers.length}`,
  );

test('level finishers share a step, and use up the next', () => {
  expect(stepsFor(1, 2, 3, 4)).toEqual(['1×1', '2×1', '3×1']);
  expect(stepsFor(1, 1, 3)).toEqual(['1×2', '3×1']);
  expect(stepsFor(1, 2, 2, 2, 5)).toEqual(['1×1', '2×3']);
  expect(stepsFor()).toEqual([]);
});

test('only those who got a card home stand on the podium of a race', () => {
  const ids = (...players: ReturnType<typeof racer>[]) => finishersOf(roomOf(players)).map(({ id }) => id);
  expect(ids(racer('ben', 2, 3), racer('ann', 1, 9), racer('cy', 3, 0))).toEqual(['ann', 'ben']);
  expect(ids(racer('ann', 1, 0), racer('ben', 2, 0))).toEqual([]);
  expect(ids(racer('ann', 1, 52, { startHome: 52 }), racer('ben', 2, 3))).toEqual([]);
});

test('a table of points has a podium once it has two rows', () => {
  const row = (player: string, place: number, points: number) => ({ player, label: player, place, points });
  expect(finishersByPoints([row('ann', 1, 100)])).toEqual([]);
  expect(finishersByPoints([row('ann', 1, 99.5), row('ben', 2, 1)])).toMatchObject([
    { id: 'ann', place: 1, score: '99.5 points' },
    { id: 'ben', place: 2, score: '1 point' },
  ]);
});
