import { expect, test } from '@playwright/test';
import { addDays, addMonths, daysOf } from './dates';

test('days and months run on across leap days, years and clock changes', () => {
  expect(['2028-02-28', '2027-02-28', '2026-12-31', '2026-03-29'].map((date) => addDays(date, 1))).toEqual([
    '2028-02-29',
    '2027-03-01',
    '2027-01-01',
    '2026-03-30',
  ]);
  expect([addMonths('2026-12', 1), addMonths('2026-01', -1)]).toEqual(['2027-01', '2025-12']);
});

test('a month is laid out in weeks from Monday', () => {
  const { lead, dates } = daysOf('2028-02');
  expect([lead, dates.length, dates.at(-1)]).toEqual([1, 29, '2028-02-29']);
  expect(daysOf('2026-11').lead).toBe(6);
});
