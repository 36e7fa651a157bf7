import { expect, test } from '@playwright/test';
import { arrow } from './arrow';

const card = (x: number, y: number) => ({ x, y, width: 40, height: 60 });
const shaftTo = (x: number, y: number) => arrow(card(0, 0), card(x, y)).split('M')[1];

test('an arrow runs from the edge of one card to the centre of the other', () => {
  expect(shaftTo(160, 0)).toBe('40 30L180 30');
  expect(shaftTo(0, -240)).toBe('20 0L20 -210');
  expect(shaftTo(-160, 80)).toBe('0 40L-140 110');
});

test('between cards that overlap, it keeps half its length', () => {
  expect(shaftTo(20, 0)).toBe('30 30L40 30');
});
