import { expect, test } from '@playwright/test';
import { digitsOf, seatsProblem, seedProblem, targetProblem } from './typedSettings';

test('a seed is read as people write it, and anything else is explained', () => {
  for (const text of ['12345', '#12345', '12 345', '12,345', '１２３４５', '\u200e12345']) {
    expect([digitsOf(text), seedProblem(text)], text).toEqual(['12345', undefined]);
  }
  for (const text of ['', '0', '18446744073709551615']) expect(seedProblem(text), text).toBeUndefined();
  for (const text of ['8x3', '-1', '1.5', '1,23', '#', '0x10']) expect(seedProblem(text), text).toMatch(/whole number/);
  expect(seedProblem('18446744073709551616')).toMatch(/too large/);
});

test('seats and cards to get home are held to what the room allows', () => {
  expect(['2', '100'].map((text) => seatsProblem(text, 2))).toEqual([undefined, undefined]);
  expect(seatsProblem('1', 2)).toMatch(/^2 seats are taken/);
  for (const text of ['', '0', '101', 'ten']) expect(seatsProblem(text, 0), text).toMatch(/from 1 to 100/);
  expect(targetProblem('104', { decks: 2 })).toBeUndefined();
  for (const text of ['', '0', '53']) expect(targetProblem(text, { decks: 1 }), text).toMatch(/from 1 to 52/);
});
