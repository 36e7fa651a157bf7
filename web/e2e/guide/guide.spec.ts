import type { Page } from '@playwright/test';
import { STEPS } from '../../src/game/guide/lesson';
import type { Room, SeedOrder } from '../../src/protocol';
import { ends, isTransfer } from '../../src/rules/move';
import { expect, expectAccessible } from '../fixtures';
import { kept, setSignal, test } from '../offline/fixtures';
import { button, heading, link, seatOf } from '../room/steps';
import { wonGame } from '../table/situations';
import { PHONE, TablePage } from '../table/table';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

const coach = (page: Page) => page.getByRole('region', { name: 'Guide' }).locator('[aria-live]');
const stored = (page: Page, key: string) =>
  page.evaluate((key) => JSON.parse(localStorage[`fortyrace.${key}`] ?? 'null'), key);

/** Stands in for the pool, which would have to search for deals of a grade. */
async function serveEveryGrade(page: Page): Promise<void> {
  let seed = 100;
  await page.context().route('**/api/seeds', (route) => {
    const { difficulty } = route.request().postDataJSON() as SeedOrder;
    return route.fulfill({ json: { deals: [{ seed: String(seed++), proven: true, difficulty }] } });
  });
}

test.describe('on a phone', () => {
  test.use(PHONE);

  test('after one visit the guided game is won by taps, with no signal, and counts nowhere', async ({
    page,
    relay,
  }) => {
    await page.clock.install();
    await page.goto('/');
    await kept(page);
    await page.clock.fastForward(10_000);
    await expect
      .poll(() =>
        page.evaluate(async () => {
          const cache = await caches.open((await caches.keys())[0] ?? '');
          return (await cache.keys()).filter(({ url }) => /Guide|Keys|RulesPage|RulesText|Strategy/.test(url)).length;
        }),
      )
      .toBe(5);
    await setSignal(page, relay, false);
    await page.goto('/rules');
    await expect(page.getByRole('row', { name: /^Busy Aces \d0%\+/ })).toBeVisible();
    const table = new TablePage(page, 'touch');
    await table.goto('/learn');
    await table.tap('stock');
    await expect(coach(page)).toContainText('Not that one yet. Send the ace of spades from column 1 home.');
    await expect(page.locator('.light.hint').first()).toHaveAttribute('data-on', 't1');
    for (const [i, { why, move = 'draw' }] of STEPS.entries()) {
      if (i === 4) await page.reload();
      await expect(coach(page)).toContainText(why);
      // A second tap in the same place would otherwise be the rest of a double tap.
      const at = Date.now() / 1000 + i;
      const point = await table.pointAt(isTransfer(move) ? ends(move)[0] : 'stock');
      await table.pointer('down', point, at);
      await table.pointer('up', point, at + 0.01);
    }
    await table.tap('stock', 1, 2);
    await expect(page.getByRole('heading', { name: 'You won!' })).toBeVisible();
    expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('upload.')))).toEqual([]);
    expect(await stored(page, 'game.guide')).toMatchObject({ counts: false });
    await link(page, 'How to win more').tap();
    await expect(heading(page)).toHaveText('How to win more');
  });
});

test('the home page leads to it, the keys that it names win it, and easy deals follow', async ({ page }) => {
  await serveEveryGrade(page);
  await page.goto('/');
  await page.getByRole('link', { name: 'New to the game?' }).press('Enter');
  await expect(coach(page)).toContainText('Send cards home');
  await expectAccessible(page);
  for (const { why } of STEPS) {
    await expect(coach(page)).toContainText(why);
    for (const key of await coach(page).locator('kbd').allTextContents()) await page.keyboard.press(key.toLowerCase());
  }
  for (const key of 'dd') await page.keyboard.press(key);
  await expect(link(page, 'Play a whole game')).toBeFocused();
  const log = page.getByRole('log', { name: 'Moves' });
  await expect(log).toContainText('You did it!');
  await page.keyboard.press('Enter');
  await expect(heading(page)).toContainText('winnable, easy');
  expect(await log.textContent()).not.toContain('You did it!');
});

test('an invited newcomer learns in the lobby, keeps the seat and their options, and is there at the start', async ({
  page,
  visitor,
  request,
}) => {
  await request.post('/api/players', { data: { name: 'Ann' } });
  const { code } = (await (await request.post('/api/rooms', { data: { countdownSeconds: 0 } })).json()) as Room;
  await page.addInitScript(() => (localStorage['fortyrace.preferences'] ??= '{"deals":"usual"}'));
  await page.goto(`/r/${code}`);
  await page.getByLabel('Your name', { exact: true }).fill('Ben');
  await button(page, 'Take a seat').click();
  await page.getByRole('link', { name: 'Learn while you wait' }).click();
  const table = new TablePage(page);
  await table.settled();
  await table.move('t1-f');
  await link(page, 'Lobby').click();
  await expect(seatOf(page, 'Ben')).toBeVisible();
  await page.goBack();
  await page.reload();
  await expect(coach(page)).toContainText('Send the 2 of spades');
  expect(await stored(page, 'preferences')).toEqual({ deals: 'usual' });

  const host = await visitor({ storageState: await request.storageState() });
  await host.goto('/healthz');
  await new TablePage(host).playAhead(code, []);
  await expect(heading(page)).toContainText('Forty and Eight');
  await expect(page).toHaveURL(`/r/${code}`);
  expect((await table.board()).stock).toBe(64);
});

for (const [wins, grade] of [
  [2, 'medium'],
  [7, 'hard'],
] as const) {
  test(`win number ${wins + 1} makes the deals ${grade}`, async ({ page }) => {
    await serveEveryGrade(page);
    const [before, won] = wonGame('forty-and-eight').slice(-2);
    const last = won?.moves.at(-1);
    if (!before || !last) throw new Error('The record is empty.');
    const table = new TablePage(page);
    await table.open(before, { deals: 'rising', wins: Array.from({ length: wins }, (_, i) => `9000${i}`) });
    await table.move(last);
    await page.getByRole('region', { name: 'You won!' }).getByRole('button', { name: 'New game' }).click();
    await expect(heading(page)).toContainText(`winnable, ${grade}`);
  });
}
