import assert from 'node:assert/strict';
import { test } from '@playwright/test';
import type { Board } from '../../protocol';
import { lanesOf } from '../../race/lanes';
import { racer, roomOf } from '../../race/sampleRoom';
import { Director, holdMs, titleOf } from './director';
import type { Frame } from './frame';

/** The racers are given in order of place, with their cards home. */
function frameOf(counts: Record<string, number>, held = false): Frame {
  const players = Object.entries(counts).map(([id, best], i) =>
    racer(id, i + 1, best, best === 104 ? { outcome: 'cleared' } : {}),
  );
  const room = roomOf(players);
  return { room, elapsedMs: 0, lanes: lanesOf(room), boardOf: (player) => ({ player, held, board: {} as Board }) };
}

function camera(slots = 2) {
  const director = new Director();
  return (now: number, frame: Frame, onRun?: string) => {
    const shot = director.choose(frame, now, slots, onRun);
    return `${shot.players.join('')}: ${titleOf(shot, frame)}`;
  };
}

test('shots go from the leaders to a close fight and back, and each is held', () => {
  const shoot = camera();
  const frame = frameOf({ a: 50, b: 40, c: 30, d: 29, e: 5 });
  assert.deepEqual(
    [0, holdMs - 1, holdMs, 2 * holdMs - 1, 2 * holdMs].map((now) => shoot(now, frame)),
    ['ab: The leaders', 'ab: The leaders', 'dc: Close fight for 3rd', 'dc: Close fight for 3rd', 'ab: The leaders'],
  );
});

test('two who swap places keep their sides', () => {
  const shoot = camera();
  shoot(0, frameOf({ a: 11, b: 10, c: 1 }));
  assert.equal(shoot(holdMs, frameOf({ b: 12, a: 11, c: 1 })), 'ab: Close fight for the lead');
});

test('a new leader is shown before any fight further back', () => {
  const shoot = camera();
  shoot(0, frameOf({ a: 11, b: 10, c: 9, d: 9 }));
  assert.equal(shoot(5000, frameOf({ d: 20, a: 11, b: 10, c: 9 })), 'ad: The leaders');
});

test('someone about to clear takes the shot early, and gives it up once they have', () => {
  const shoot = camera();
  shoot(0, frameOf({ a: 80, b: 40, c: 30, d: 29 }));
  shoot(holdMs, frameOf({ a: 80, b: 40, c: 30, d: 29 }));
  const near = frameOf({ a: 95, b: 40, c: 30, d: 29 });
  assert.equal(shoot(holdMs + 1000, near), 'dc: Close fight for 3rd');
  assert.equal(shoot(holdMs + 5000, near), 'ab: 9 to go');
  const cleared = frameOf({ a: 104, b: 40, c: 30, d: 29 });
  assert.equal(shoot(holdMs + 6000, cleared), 'ab: Cleared!');
  assert.equal(shoot(holdMs + 10_000, cleared), 'cb: Still playing');
});

test('a lone board goes to whoever is on a run, and held boards are never shown in pairs', () => {
  const shoot = camera(1);
  const counts = { a: 50, b: 40, c: 30 };
  assert.equal(shoot(0, frameOf(counts), 'c'), 'a: In the lead');
  assert.equal(shoot(holdMs, frameOf(counts), 'c'), 'c: On a run');
  const fair = camera();
  for (const now of [0, holdMs]) assert.equal(fair(now, frameOf(counts, true), 'c'), 'a: In the lead');
});

test('a pair that turns out to be held, as after a reload, soon gives way to one board', () => {
  const shoot = camera();
  const counts = { a: 50, b: 40, c: 30 };
  assert.equal(shoot(0, { ...frameOf(counts), boardOf: () => undefined }), 'ab: The leaders');
  assert.equal(shoot(5000, frameOf(counts, true)), 'a: In the lead');
});
