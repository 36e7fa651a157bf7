import { expect, test } from '@playwright/test';
import { clockTime, lifetime, ordinal } from './format';

test('a clock rounds down, stops at zero and grows hours', () => {
  expect([-5, 999, 247_900, 3_847_000].map(clockTime)).toEqual(['0:00', '0:00', '4:07', '1:04:07']);
});

test('a lifetime is told in the largest unit that is exact', () => {
  const told = [365 * 86_400, 86_400, 36 * 3600, 5400, 90].map(lifetime);
  expect(told).toEqual(['365 days', '1 day', '36 hours', '90 minutes', '90 seconds']);
});

test('places have their English endings', () => {
  expect([1, 2, 3, 4, 11, 12, 13, 21, 100, 112].map(ordinal).join(' ')).toBe(
    '1st 2nd 3rd 4th 11th 12th 13th 21st 100th 112th',
  );
});
