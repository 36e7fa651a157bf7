import { expect, test } from '@playwright/test';
import type { Player, Watched } from '../protocol';
import { advanceStory, emptyStory } from './moments';
import { racer, roomOf } from './sampleRoom';

/** A race whose counts are set by hand, and which is looked at once a second. */
function raceOf(...ids: string[]) {
  const counts = new Map(ids.map((id) => [id, { best: 0, atMs: 0 }]));
  const boards: Record<string, Watched> = {};
  const race = {
    story: emptyStory,
    ms: 0,
    number: 1,
    look() {
      const ranked = [...counts].sort(([, a], [, b]) => b.best - a.best || a.atMs - b.atMs);
      const players = ranked.map(([id, { best, atMs }], i): Player => {
        return racer(id, i + 1, best, best === 104 ? { outcome: 'cleared', elapsedMs: atMs } : {});
      });
      race.story = advanceStory(race.story, roomOf(players, { race: race.number }), boards, race.ms);
    },
    home(id: string, best: number) {
      counts.set(id, { best, atMs: race.ms });
      race.look();
    },
    pass(id: string, pass: number) {
      boards[id] = { player: id, board: { tableau: [], foundations: [], waste: [], stock: 0, pass } };
      race.look();
    },
    wait(seconds: number) {
      for (let i = 0; i < seconds; i++) {
        race.ms += 1000;
        race.look();
      }
    },
    told: () => race.story.moments.map(({ kind, players, amount }) => `${players} ${kind} ${amount}`).reverse(),
  };
  race.look();
  return race;
}

test('a lead is told once it has lasted, and one that is lost at once is not', () => {
  const race = raceOf('ann', 'ben');
  race.wait(10);
  race.home('ann', 1);
  race.wait(3);
  race.home('ben', 2);
  race.wait(1);
  race.home('ann', 3);
  race.wait(20);
  race.home('ben', 4);
  race.wait(3);
  expect(race.told()).toEqual(['ann lead 1', 'ben lead 4']);
  expect(race.story.moments[0]?.from).toBe('ann');
});

test('whoever leads when a race is first seen is no news, until they lose the lead', () => {
  const race = raceOf('ann', 'ben');
  race.home('ann', 2);
  race.story = emptyStory;
  race.wait(10);
  expect(race.told()).toEqual([]);
  race.home('ben', 3);
  race.wait(3);
  expect(race.story.moments).toMatchObject([{ kind: 'lead', players: ['ben'], from: 'ann' }]);
});

test('a burst is told once, whole, and steady play is no burst', () => {
  const race = raceOf('ann');
  for (let home = 1; home <= 10; home++) {
    race.home('ann', home);
    race.wait(4);
  }
  race.wait(20);
  for (let home = 11; home <= 30; home++) {
    race.home('ann', home);
    race.wait(1);
  }
  race.wait(20);
  expect(race.told()).toEqual(['ann burst 20']);
});

test('cards that went home during a gap in watching are no burst', () => {
  const race = raceOf('ann');
  race.ms += 60_000;
  race.home('ann', 20);
  race.wait(5);
  expect(race.told()).toEqual([]);
});

test('a redeal is told once, and not for a board that is first seen in its second pass', () => {
  const race = raceOf('ann', 'ben');
  race.pass('ben', 2);
  for (const pass of [1, 2, 1, 2]) race.pass('ann', pass);
  expect(race.told()).toEqual(['ann redeal 2']);
});

test('every clear is told, and those beyond the podium share a moment', () => {
  const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
  const race = raceOf(...ids);
  for (const id of ids) {
    race.home(id, 104);
    race.wait(1);
  }
  race.wait(10);
  expect(race.told()).toEqual(['a clear 1', 'b clear 2', 'c clear 3', 'd,e,f clear 4']);
});

test('the next race begins with no moments', () => {
  const race = raceOf('ann', 'ben');
  race.home('ann', 2);
  race.wait(3);
  expect(race.told()).toHaveLength(1);
  race.number++;
  race.look();
  expect(race.told()).toEqual([]);
});

test('a hundred busy racers make at most one moment in three seconds', () => {
  const ids = Array.from({ length: 100 }, (_, i) => `p${i}`);
  const race = raceOf(...ids);
  for (let second = 0; second < 60; second++) {
    for (const [i, id] of ids.entries()) if ((i + second) % 10 === 0) race.home(id, second + 6 + (i % 7));
    race.wait(1);
  }
  expect(race.told().length).toBeGreaterThan(5);
  expect(race.told().length).toBeLessThanOrEqual(20);
});
