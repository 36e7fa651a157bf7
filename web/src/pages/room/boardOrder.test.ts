import { expect, test } from '@playwright/test';
import { settleOrder, togglePin } from './boardOrder';

const settled = (shown: string, earlier: string, present: string) =>
  settleOrder([...shown], [...earlier], [...present]).join('');

test('a board passes another only once its lead has lasted', () => {
  expect(settled('abc', 'abc', 'bac')).toBe('abc');
  expect(settled('abc', 'bac', 'abc')).toBe('abc');
  expect(settled('abc', 'cba', 'cab')).toBe('cab');
});

test('places that have stopped changing are shown exactly', () => {
  expect(settled('abcde', 'dbeac', 'dbeac')).toBe('dbeac');
});

test('a newcomer goes last, and whoever has gone is dropped', () => {
  expect(settled('abc', 'abc', 'dac')).toBe('acd');
});

test('a third pin takes the place of the older, and a pin comes off again', () => {
  expect(['a', 'b', 'c'].reduce(togglePin, [])).toEqual(['b', 'c']);
  expect(togglePin(['b', 'c'], 'b')).toEqual(['c']);
});
