import { expect, test } from '@playwright/test';
import type { Settings } from '../protocol';
import { choicesFor, type Way, wayOf } from './ways';

/** The way of a room that has taken a way's choices and then some changes. As on the wire, what is unset is absent. */
function after(way: Way, changes: Partial<Settings> = {}, decks = 2) {
  const { difficulty, hintsEach, startHome, evenOut, ...rest } = choicesFor(way, { decks: 2 });
  const optional = Object.entries({ difficulty, hintsEach, startHome, evenOut }).filter(([, value]) => value);
  const room = { seats: 100, countdownSeconds: 3, spectatorChat: false, locked: false, hints: hintsEach > 0 };
  return wayOf({ rules: { decks }, settings: { ...room, ...rest, ...Object.fromEntries(optional), ...changes } });
}

test('each way is known by its settings, whoever may come in', () => {
  for (const way of ['quick', 'classic', 'family', 'match'] as const) {
    expect(after(way, { seats: 4, locked: true })).toEqual({ way, changed: false });
  }
  expect(after('quick', { startHome: 26 }, 1)).toEqual({ way: 'quick', changed: false });
});

test('a changed detail reads as a change to the nearest way', () => {
  expect(after('quick', { preset: 'strict', hints: false })).toEqual({ way: 'quick', changed: true });
  expect(after('family', { startHome: 13 })).toEqual({ way: 'family', changed: true });
  expect(after('match', { evenOut: true })).toEqual({ way: 'match', changed: true });
  expect(after('quick', { startHome: 0 })).toEqual({ way: 'classic', changed: true });
  expect(after('classic', { hintsEach: undefined })).toEqual({ way: 'classic', changed: true });
  expect(after('classic', { hints: false })).toEqual({ way: 'classic', changed: true });
});
