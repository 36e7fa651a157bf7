import { expect, test } from '@playwright/test';
import type { Room } from '../../protocol';
import { describeTable } from './describeTable';

const said = (room: Partial<Room>) => describeTable({ variant: 'forty-and-eight', ...room } as Room);

test('practice says so, and promises no win', () => {
  expect(said({ proven: true, difficulty: 'easy' })).toBe('winnable, easy');
  expect(said({ proven: true, difficulty: 'easy', unranked: true })).toBe('practice');
});

test('a game that is almost never won says that its deal is random, unless it has a known win', () => {
  expect(said({})).toBe('');
  expect(said({ variant: 'eighty-thieves' })).toBe('random deal');
  expect(said({ variant: 'eighty-thieves', proven: true })).toBe('winnable');
});
