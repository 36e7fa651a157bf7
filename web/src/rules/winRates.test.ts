import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Variants } from '../protocol';
import { describeWinRate, gameGroups, tenthsWon } from './winRates';
import { withWinRates } from './winRatesTable';

test('every named game is measured, and is in one group', () => {
  for (const { id } of Variants) expect(describeWinRate(id), id).toMatch(/^(At least \d |Wins are hard to find)/);
  expect(describeWinRate('custom')).toBe('');
  const grouped = gameGroups().flatMap(([, games]) => games.map(({ id }) => id));
  expect(grouped.sort()).toEqual(Variants.map(({ id }) => id).sort());
});

test('only a game that is almost never won says to expect a random deal', () => {
  const warned = Variants.filter(({ id }) => describeWinRate(id).endsWith(' Expect a random deal.'));
  expect(warned.map(({ id }) => id)).toEqual(['eighty-thieves']);
});

test('“at least” allows for the luck of the sample', () => {
  const tenths = [0, 40, 53, 200, 220, 360, 372, 400].map((wins) => tenthsWon(wins, 400));
  expect(tenths).toEqual([0, 0, 1, 4, 5, 8, 9, 9]);
});

test('the manual’s table has the measured figures', () => {
  const page = readFileSync(new URL('../../../docs/rules.md', import.meta.url), 'utf8');
  expect(page).toContain('| group | game |');
  expect(page, 'run npm run win-rates').toBe(withWinRates(page));
});
