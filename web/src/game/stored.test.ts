import { expect, test } from '@playwright/test';
import { fakeBrowser } from '../net/fakeBrowser';
import { guest } from '../net/guest';
import { nextDeal } from '../net/seeds';
import { forgetUploads, sendUploads } from '../net/uploads';
import { type Upload, Variants } from '../protocol';
import { home } from '../rules/position';
import { progressOf } from './local/game';
import { holderOf, listGames } from './local/store';
// What the release of format 2 keeps in a browser. Every later page must read it, so it is never edited.
import stored from './stored-2.json' with { type: 'json' };
import { readUnsent } from './unsent';

let sent: Upload[];
let restore: () => void;

test.beforeEach(() => {
  [sent, guest.value] = [[], undefined];
  restore = fakeBrowser((route, body: Upload) => {
    if (route === 'GET /api/me') return [200, { id: 'ann', name: 'Ann' }];
    if (route !== 'POST /api/me/games') return undefined;
    sent.push(body);
    return [201, { code: 'BCDFGHJKMN' }];
  });
  for (const [key, value] of Object.entries(stored)) localStorage.setItem(`fortyrace.${key}`, JSON.stringify(value));
});

test.afterEach(() => {
  forgetUploads();
  guest.value = undefined;
  restore();
});

test('the solo games that an earlier page stored stand as they did', () => {
  const games = listGames().map((local) => {
    const { game, bestMs } = progressOf(local);
    return [home(game.position), game.best, bestMs, local.playedMs, local.counts, holderOf(local.id) !== undefined];
  });
  expect(games).toEqual([
    [2, 3, 3500, 7000, undefined, true],
    [1, 1, 900, 1200, true, false],
  ]);
});

test('the game and the moves that an earlier page had yet to send are still there to send', async () => {
  await sendUploads();
  expect(sent).toMatchObject([
    { record: expect.stringContaining('seed: 83'), times: [900], elapsedMs: 1200, sentAs: ['earlier', 'ann'] },
  ]);
  const unsent = readUnsent({ code: 'N8HBX3', watchCode: 'BCDFGHJKMN', race: 2, player: 'ann' });
  expect(unsent).toMatchObject({ after: 4, turns: [{ moves: ['t2-f'] }] });
});

test('the deals and the settings that an earlier page kept are used', async () => {
  expect(await nextDeal(Variants[0].rules, 'easy')).toMatchObject({ seed: '38', proven: true });
  Object.assign(globalThis, { addEventListener() {} });
  const { preferences } = await import('../ui/preferences').finally(() =>
    Reflect.deleteProperty(globalThis, 'addEventListener'),
  );
  expect(preferences.value).toMatchObject(stored.preferences);
});
