import { expect, test } from '@playwright/test';
import type { Rules, SeedOrder } from '../protocol';
import { fakeBrowser } from './fakeBrowser';
import { nextDeal, topUpSeeds } from './seeds';

const rules: Rules = { decks: 2, columns: 8, rows: 4, passes: 2, build: 'suit', takeback: false };

let online: boolean;
let orders: SeedOrder[];
let restore: () => void;

// The server shares its seeds, so it gives the same ones each time.
test.beforeEach(() => {
  [online, orders] = [true, []];
  restore = fakeBrowser((_, order: SeedOrder) => {
    if (!online) return undefined;
    orders.push(order);
    return [200, { deals: ['1', '2', '3'].map((seed) => ({ seed, proven: true, difficulty: 'easy' })) }];
  });
});
test.afterEach(() => restore());

test('without a signal deals come from the stock, and then are ordinary and say so', async () => {
  await topUpSeeds(rules, 'easy');
  expect(orders).toEqual([{ rules, difficulty: 'easy', count: 20 }]);
  online = false;
  expect((await nextDeal({ ...rules, passes: 1 }, 'easy')).proven).toBe(false);
  expect((await nextDeal(rules, 'hard')).proven).toBe(false);
  for (const seed of ['1', '2', '3']) expect(await nextDeal(rules, 'easy')).toMatchObject({ seed, proven: true });
  expect(await nextDeal(rules, 'easy')).toEqual({ seed: expect.stringMatching(/^\d{1,9}$/), proven: false });
});

test('without a signal, a grade that was never stocked comes from the stock of any grade', async () => {
  await topUpSeeds(rules, 'usual');
  online = false;
  expect(await nextDeal(rules, 'easy')).toMatchObject({ seed: '1', proven: true });
  expect(await nextDeal(rules, 'hard')).toMatchObject({ seed: '2', proven: true });
});

test('a seed that was dealt is not stocked again', async () => {
  const deals = [];
  for (let i = 0; i < 4; i++) deals.push(await nextDeal(rules, 'usual'));
  expect(deals.filter(({ proven }) => proven).map(({ seed }) => seed)).toEqual(['1', '2', '3']);
});

test('a random deal asks nothing of the server', async () => {
  expect([(await nextDeal(rules, 'random')).proven, orders]).toEqual([false, []]);
});

test('endgames have a smaller stock of their own, which is proven even for a player of random deals', async () => {
  await topUpSeeds(rules, 'random', true);
  expect(orders).toEqual([{ rules, count: 6, endgame: true }]);
  online = false;
  expect((await nextDeal(rules, 'usual')).proven).toBe(false);
  expect(await nextDeal(rules, 'random', true)).toMatchObject({ seed: '1', proven: true });
});
