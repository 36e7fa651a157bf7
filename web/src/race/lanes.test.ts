import { expect, test } from '@playwright/test';
import { isLevelBehind, isScoreless, lanesOf, placesShown } from './lanes';
import { racer, roomOf } from './sampleRoom';

const ids = (lanes: { id: string }[]) => lanes.map(({ id }) => id).join(' ');

test('level players are in the order of the server’s places, and not of joining', () => {
  expect(ids(lanesOf(roomOf([racer('a', 2, 4), racer('b', 1, 4, { home: 0 }), racer('c', 3, 4)])))).toBe('b a c');
});

test('only a player who is level behind a rival, and can still play, needs another card', () => {
  const done = racer('c', 3, 4, { outcome: 'resigned' });
  const lanes = lanesOf(roomOf([racer('a', 1, 4), racer('b', 2, 4), done, racer('d', 4, 0), racer('e', 5, 0)]));
  expect(ids(lanes.filter(({ id }) => isLevelBehind(lanes, id, 4)))).toBe('b');
  expect([3, 5].map((home) => isLevelBehind(lanes, 'b', home))).toEqual([false, false]);
  expect(isLevelBehind(lanes, 'e', 0)).toBe(false);
  expect(isLevelBehind(lanes, 'a spectator', 4)).toBe(false);
  expect([lanes, lanes.slice(3), lanes.slice(4)].map(isScoreless)).toEqual([false, true, false]);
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

const ghosts = [{ name: 'Ann', marks: [500, 500, 4000] }];

test('a ghost has the cards that it had at that time, and all of them once the race is over', () => {
  const at = (ms: number) => lanesOf(roomOf([], { ghosts }), ms)[0]?.best;
  expect([-3000, 499, 500, 3999, 60_000].map(at)).toEqual([0, 0, 2, 2, 3]);
  expect(lanesOf(roomOf([], { ghosts, phase: 'finished' }), 600)[0]?.best).toBe(3);
  expect(lanesOf(roomOf([], { ghosts, goal: 2 }))[0]).toMatchObject({ best: 2, bestMs: 500, outcome: 'cleared' });
});

test('of a player and a ghost on one count, whichever got there first is ahead', () => {
  const order = (bestMs: number) => ids(lanesOf(roomOf([racer('a', 1, 2, { bestMs })], { ghosts }), 3000));
  expect([order(499), order(501)]).toEqual(['a ghost-0', 'ghost-0 a']);
});
