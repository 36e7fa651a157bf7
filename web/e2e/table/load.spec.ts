import type { Page } from '@playwright/test';
import type { Room } from '../../src/protocol';
import { expect } from '../fixtures';
import { kept, test } from '../offline/fixtures';
import { TablePage } from './table';

/** The guided game and endgames are fetched after 8 and 20 seconds on a page. A slow machine mustn't count them. */
const withoutLaterFetches = (page: Page) =>
  page.addInitScript(() => {
    const schedule = setTimeout;
    const soonOrNever = (run: () => void, ms = 0) => schedule(run, ms < 8_000 ? ms : 3_600_000);
    Object.assign(window, { setTimeout: soonOrNever });
  });

test('a first visit loads at most 150 KB with the card faces, and a second almost nothing', async ({ page, relay }) => {
  await withoutLaterFetches(page);
  const table = new TablePage(page);
  const visit = async () => {
    const before = relay.bytes;
    await page.goto('/');
    await page.getByRole('main').getByRole('link', { name: 'Play alone' }).click();
    await table.settled();
    await kept(page);
    return relay.bytes - before;
  };
  const [first, second] = [await visit(), await visit()];
  console.log(`From the home page to a dealt game: ${first} bytes, and ${second} the second time.`);
  expect(first).toBeGreaterThan(50_000);
  expect(first).toBeLessThanOrEqual(150_000);
  expect(second).toBeLessThan(10_000);
});

// On plain HTTP a browser asks for no Brotli, and has no service worker to fetch.
for (const plainHttp of [false, true]) {
  const how = plainHttp ? 'an invitation on plain HTTP' : 'an invitation';
  test(`so does a first visit by ${how}, up to the deal`, async ({ visitor, relay, server, request }) => {
    await request.post(`${server.url}/api/players`, { data: { name: 'Ann' } });
    const created = await request.post(`${server.url}/api/rooms`, { data: { countdownSeconds: 0 } });
    const { code } = (await created.json()) as Room;
    const page = await visitor(plainHttp ? { baseURL: 'http://cards.test', proxy: { server: relay.url } } : {});
    await page.goto(`/r/${code}`);
    await page.getByLabel('Your name', { exact: true }).fill('Ben');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('list', { name: 'Players' })).toContainText('Ben');
    const host = await visitor({ storageState: await request.storageState() });
    await host.goto(`${server.url}/healthz`);
    await new TablePage(host).playAhead(code, []);
    await new TablePage(page).settled();
    if (!plainHttp) await kept(page);
    console.log(`From ${how} to a dealt race: ${relay.bytes} bytes.`);
    expect(relay.bytes).toBeGreaterThan(50_000);
    expect(relay.bytes).toBeLessThanOrEqual(150_000);
  });
}
