import type { Page } from '@playwright/test';
import type { SoloDeal } from '../../src/protocol';
import { finishingMoves } from '../../src/rules/autoplay';
import { expect, expectAccessible } from '../fixtures';
import { heading } from '../room/steps';
import { Server } from '../server';
import { after, dealt, wonGame } from '../table/situations';
import { PHONE, TablePage } from '../table/table';
import { kept, setSignal, test } from './fixtures';
import { Relay } from './relay';

/** The shared server searches for no deals, so a test that needs proven ones has its own. */
const withPool = test.extend<{ pooled: Server }>({
  pooled: async ({ store }, use) => {
    const server = await Server.start(store);
    await server.restart('--deal-pool', '2');
    await use(server);
    await server.stop();
  },
  relay: async ({ pooled }, use) => {
    const relay = await Relay.start(pooled.url);
    await use(relay);
    await relay.stop();
  },
});

const stocked = (page: Page): Promise<SoloDeal[]> =>
  page.evaluate(() => {
    const stocks: [string, SoloDeal[]][] = JSON.parse(localStorage['fortyrace.seeds'] ?? '{}').stocks ?? [];
    return stocks.find(([kind]) => !kind.endsWith('endgame'))?.[1] ?? [];
  });

const queued = (page: Page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith('fortyrace.upload.')).length);

const seedOf = (page: Page) => /\?(\d+)/.exec(page.url())?.[1] ?? '';

async function giveUp(table: TablePage): Promise<void> {
  await table.choose('Finish');
  await table.page.getByRole('dialog').getByRole('button', { name: 'Finish with' }).click();
}

withPool('games that are played without a signal each count once when it returns', async ({ page, relay, pooled }) => {
  const table = new TablePage(page);
  const line = wonGame('forty-and-eight');
  // From there on, the game finishes itself.
  const won = line.findIndex(({ position }) => finishingMoves(position));
  const [nearly, last] = line.slice(won - 2);
  const [oneMove, winningMove] = line[won]?.moves.slice(-2) ?? [];
  if (!nearly || !last || !oneMove || !winningMove) throw new Error('The won game is too short.');
  await table.prefer({ autoplay: 'off', reducedMotion: true });
  // The home page alone stocks up. The search has only just begun, so the first answers may be empty.
  await expect(async () => {
    const [answer] = await Promise.all([page.waitForResponse('**/api/seeds'), page.goto('/')]);
    expect((await answer.json()).deals).not.toEqual([]);
  }).toPass({ timeout: 90_000 });
  await expect.poll(() => stocked(page)).not.toEqual([]);
  await kept(page);
  await pooled.restart(); // That ends the search.
  await table.open(nearly);
  await table.move(oneMove);

  await setSignal(page, relay, false);
  await page.reload();
  await table.expectShows(last);
  await page.keyboard.press('h');
  await expect(page.getByText('Hints need a signal').first()).toBeVisible();
  await table.move(winningMove);
  await expect(page.getByRole('heading', { name: 'You won!' })).toBeVisible();
  await expect(page.getByText('as soon as the server can be reached')).toBeVisible();

  const [next] = await stocked(page);
  expect(next?.proven).toBe(true);
  await page.getByRole('region', { name: 'You won!' }).getByRole('button', { name: 'New game' }).click();
  await expect.poll(() => seedOf(page)).toBe(next?.seed);
  await table.settled();
  await table.move('draw');
  await page.goto('/');
  await page.getByRole('main').getByRole('link', { name: 'Play alone' }).click();
  await table.expectShows(after(dealt('forty-and-eight', next?.seed ?? ''), 'draw'));
  await giveUp(table);

  await page.goto('/me');
  await expect(heading(page)).toHaveText('This page needs a signal');
  await expect(page.getByRole('alert')).toContainText('2 finished games');
  await expectAccessible(page);

  // Two pages come back together, and the answer to the first game is lost on its way.
  await page.goto('/rules');
  await (await page.context().newPage()).goto('/');
  relay.loseAnswerTo = 'POST /api/me/games';
  await setSignal(page, relay, true);
  await expect.poll(() => queued(page)).toBe(0);
  expect(relay.loseAnswerTo).toBeUndefined();
  await table.expectGames([{ kind: 'solo' }, { kind: 'solo', home: 104 }]);
  const statistics = await (await page.request.get('/api/me/statistics')).json();
  expect(statistics.variants).toMatchObject([{ played: 2, won: 1 }]);
});

test('a game opened again takes its first move before the server has answered anything', async ({ page, relay }) => {
  const start = after(dealt('forty-and-eight', '1'), 'draw');
  const table = new TablePage(page);
  await table.open(start);
  await kept(page);
  relay.state = 'hanging';
  relay.cut();
  const before = relay.bytes;
  await table.goto('/?1');
  await table.move('draw');
  await table.expectShows(after(start, 'draw'));
  expect(relay.bytes).toBe(before);
});

test('an upgrade replaces the cache, leaves an open game alone, and opens it without a signal', async ({
  page,
  relay,
}) => {
  const start = after(dealt('forty-and-eight', '1'), 'draw');
  const table = new TablePage(page);
  const buildOf = (tab: Page) => tab.locator('html').getAttribute('data-build');
  await table.open(start, { deals: 'random' });
  await kept(page);
  const build = await buildOf(page);

  const other = await page.context().newPage();
  for (const mark of ['v1', 'v2', 'v3']) {
    relay.upgrade();
    await expect.poll(() => other.goto('/').then(() => buildOf(other))).toBe(`${mark}-${build}`);
  }
  await other.close();
  expect(await page.evaluate(() => caches.keys())).toEqual(['v1', 'v2', 'v3'].map((v) => `fortyrace-${v}-${build}`));
  await table.move('draw');
  await table.expectShows(after(start, 'draw'));
  expect(await buildOf(page)).toBe(build);

  // The files of the open page's build are gone, so a link to a lazy page brings the new build.
  await page.getByRole('link', { name: 'Fortyrace home page' }).click();
  await page.getByRole('navigation', { name: 'Site' }).getByRole('link', { name: 'Daily' }).click();
  await expect(page.locator('html')).toHaveAttribute('data-build', `v3-${build}`);
  await page.waitForLoadState('networkidle'); // A lazy page that loses its signal half-way loads itself again.

  await setSignal(page, relay, false);
  await table.goto('/?1');
  await table.expectShows(after(start, 'draw'));
  expect(await buildOf(page)).toBe(`v3-${build}`);
});

test('on plain HTTP there is no service worker, and a game is still resumed and counted', async ({
  visitor,
  server,
}) => {
  // With the server as its proxy, the browser reaches it under a name that it doesn't trust as it does loopback.
  const page = await visitor({ ...PHONE, baseURL: 'http://cards.test', proxy: { server: server.url } });
  const table = new TablePage(page, 'touch');
  await table.prefer({ autoplay: 'off', deals: 'random' });
  await table.goto('/?1');
  expect(await page.evaluate(() => [isSecureContext, 'serviceWorker' in navigator])).toEqual([false, false]);
  await table.move('draw');
  await page.reload();
  await table.expectShows(after(dealt('forty-and-eight', '1'), 'draw'));
  await page.context().setOffline(true);
  await giveUp(table);
  await expect(page.getByText('as soon as the server can be reached')).toBeVisible();
  await page.context().setOffline(false);
  await expect(page.getByRole('link', { name: 'Show me a win' })).toBeVisible();
  const { games } = await page.evaluate(async () => (await fetch('/api/me/games')).json());
  expect(games).toHaveLength(1);
});
