import { expect, test } from '@playwright/test';
import { winRate, withoutGaps } from './numbers';

test('a win rate is rounded, but never to none or to all', () => {
  const rates = [
    [0, 9],
    [1, 3000],
    [2, 3],
    [2999, 3000],
    [7, 7],
  ].map(([won = 0, played = 0]) => winRate({ won, played }));
  expect(rates).toEqual([0, 1, 67, 99, 100]);
});

test('the chart has the months without games too, across a new year', () => {
  const played = ['2026-11', '2027-02'].map((month) => ({ month, played: 2, won: 1 }));
  const shown = (least: number) => withoutGaps(played, least).map(({ month, played }) => `${month}:${played}`);
  expect(shown(1)).toEqual(['2026-11:2', '2026-12:0', '2027-01:0', '2027-02:2']);
  expect(shown(5)).toEqual(['2026-10:0', ...shown(1)]);
  expect(withoutGaps([], 6)).toEqual([]);
});
