import { expect, test } from '@playwright/test';
import { ghostLanes, type Lane, placesShown, rank } from './lanes';

const lane = (id: string, best: number, rest: Partial<Lane> = {}): Lane => ({
  id,
  label: id,
  home: best,
  best,
  online: true,
  ...rest,
});
const ids = (lanes: Lane[]) => lanes.map(({ id }) => id).join('');

test('drawing level does not take the lead, and undoing does not lose it', () => {
  const ahead = rank([lane('a', 4), lane('b', 5)]);
  const level = rank([lane('a', 5), lane('b', 5, { home: 0 })], ahead);
  expect([ahead, level, rank([lane('a', 6), lane('b', 5)], level)].map(ids)).toEqual(['ba', 'ba', 'ab']);
});

test('of two who are done on one count, the quicker is ahead', () => {
  const done = (id: string, elapsedMs: number) => lane(id, 9, { outcome: 'resigned', elapsedMs });
  expect(ids(rank([done('a', 2000), done('b', 1000)]))).toBe('ba');
});

test('a short track always has the leader, the reader and both neighbours', () => {
  for (const total of [1, 2, 7, 8, 9, 10, 100]) {
    for (let own = -1; own < total; own++) {
      const shown = placesShown(total, own, 8);
      const wanted = [0, own - 1, own, own + 1].filter((place) => place >= 0 && place < total);
      expect(shown, `${own} of ${total}`).toEqual(expect.arrayContaining(wanted));
      expect(new Set(shown).size).toBe(Math.min(total, 8));
    }
  }
});

test('a ghost has the cards that it had at that time', () => {
  const at = (ms: number) => ghostLanes([{ name: 'Ann', marks: [500, 500, 4000] }], ms)[0]?.best;
  expect([-3000, 499, 500, 3999, 60_000].map(at)).toEqual([0, 0, 2, 2, 3]);
});
