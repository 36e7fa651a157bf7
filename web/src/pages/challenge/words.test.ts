import { expect, test } from '@playwright/test';
import type { ChallengeRow } from '../../protocol';
import { describePlace, describeWinners } from './words';

const row = (place: number, label: string) => ({
  place,
  player: label,
  name: label,
  label,
  played: 1,
  points: 50,
  results: [],
});
const standing = (...table: ChallengeRow[]) => ({
  over: true,
  entrants: table.length,
  table,
  you: table.find((each) => each.label === 'Ann'),
});

test('the winners are named once it is over, and a tie or a lone entry is no win', () => {
  expect(describeWinners({ ...standing(row(1, 'Ben'), row(2, 'Ann')), over: false })).toBeUndefined();
  expect(describeWinners(standing(row(1, 'Ben'), row(2, 'Ann')))).toBe('Ben won!');
  expect(describeWinners(standing(row(1, 'Ann'), row(1, 'Ben'), row(3, 'Cy')))).toBe('You and Ben share first place.');
  expect(describeWinners(standing(row(1, 'Ann')))).toBe('You played alone.');
  expect(describeWinners(standing())).toBe('Nobody played.');
});

test('a place is provisional until it is over', () => {
  const two = standing(row(1, 'Ben'), row(2, 'Ann'));
  expect(describePlace(two)).toBe('You came 2nd of 2, with 50 points.');
  expect(describePlace({ ...two, over: false })).toBe('You are 2nd of 2 so far, with 50 points.');
  expect(describePlace(standing(row(1, 'Ben'), row(1, 'Ann')))).toBe('You came joint 1st of 2, with 50 points.');
});
