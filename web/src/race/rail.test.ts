import { expect, test } from '@playwright/test';
import { tokenSpots } from './rail';

const field = (bests: number[]) => bests.map((best, place) => ({ id: `p${place}`, best }));

test('tokens with room stand at their counts', () => {
  expect([...tokenSpots(field([80, 20]), 'p1', 100, 0.1)]).toEqual([
    ['p1', 0.2],
    ['p0', 0.8],
  ]);
});

test('in any crowd the reader and the leader have tokens, on the rail, apart and in order', () => {
  for (const gap of [0.04, 0.16]) {
    for (const best of [0, 50, 100]) {
      for (const own of [0, 1, 12, 23]) {
        const spots = tokenSpots(field(Array<number>(24).fill(best)), `p${own}`, 100, gap);
        expect([...spots.keys()]).toEqual(expect.arrayContaining(['p0', `p${own}`]));
        const byPlace = [...spots].sort(([a], [b]) => Number(a.slice(1)) - Number(b.slice(1))).map(([, at]) => at);
        expect(byPlace.filter((at, i) => at < 0 || at > (byPlace[i - 1] ?? 1 + gap) - gap + 1e-9)).toEqual([]);
      }
    }
  }
});
