import type { Page } from '@playwright/test';
import { asMoves } from '../../src/rules/move';
import { expect, expectAccessible } from '../fixtures';
import { gather, playLine } from '../stage/crowd';
import { button, host, lanes, test, won } from './steps';

const line = asMoves(won.moves);
const names = (page: Page) => page.locator('.board-caption .racer-name');
const topOf = async (page: Page, selector: string) => (await page.locator(selector).first().boundingBox())?.y ?? 0;

test('boards go by place, and two pinned ones stay side by side through a reload', async ({ page, server }) => {
  const choices = { seed: won.seed };
  const { room, host, racers } = await gather(server.url, ['Ann', 'Bo', 'Cy', 'Di'], '/api/rooms', choices);
  host.send({ type: 'start' });
  await page.clock.install();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`/r/${room.watchCode}/watch`);
  await expect(names(page).first()).toHaveText('Ann');
  for (const [i, racer] of racers.entries()) await playLine(racer, line.slice(0, [0, 1, 2, 6][i]));
  await expect(lanes(page).first()).toContainText('Di');
  await page.clock.runFor(6000);
  await expect(names(page)).toHaveText(['Di', 'Cy', 'Bo', 'Ann']);
  await expect(page.getByRole('list', { name: 'Moments of the race' })).toContainText(/Di.* lead/);

  await button(page, 'Pin Ann’s board').click();
  await button(page, 'Pin Bo’s board').click();
  await page.reload();
  await expect(names(page)).toHaveText(['Ann', 'Bo', 'Di', 'Cy']);
  expect(await topOf(page, '.board-tile:nth-child(2)')).toBe(await topOf(page, '.board-tile'));
  await expectAccessible(page);
  await button(page, 'Pin Ann’s board').click();
  await expect(names(page)).toHaveText(['Bo', 'Di', 'Cy', 'Ann']);
  for (const racer of racers) racer.close();
});

test('with fair boards the track comes first, and a held board says whom it waits for', async ({ page, server }) => {
  const choices = { seed: won.seed, boards: 'fair' };
  const { room, host, racers } = await gather(server.url, ['Ann', 'Bo', 'Cy'], '/api/rooms', choices);
  await page.goto(`/r/${room.watchCode}/watch`);
  await expect(page.getByText('Fair boards').first()).toBeVisible();
  host.send({ type: 'start' });
  await host.play('draw');
  const held = page.locator('.board-held');
  await expect(held).toHaveText([/Waiting for .(Bo|Cy). and .(Bo|Cy). to draw/]);
  expect(await topOf(page, '.spectate-track')).toBeLessThan(await topOf(page, '.board-tile'));
  await expect(page.locator('.board-tile')).toHaveCount(2);
  await button(page, 'Show all 3 boards').click();
  await racers[1]?.play('draw');
  await expect(held).toHaveText([/Waiting for .Cy. to draw/, /Waiting for .Cy. to draw/]);
  const notice = await held.first().boundingBox();
  const stockTop = await topOf(page, '.board-tile:has(.board-held) [data-pile="stock"]');
  expect((notice?.y ?? Infinity) + (notice?.height ?? 0), 'the notice is clear of the stock').toBeLessThan(stockTop);
  for (const racer of racers) racer.close();
});

test('a host who watches starts a race of bots alone', async ({ page }) => {
  await host(page, 'Ann');
  await button(page, 'Add hard bot').click();
  await button(page, 'Watch instead').click();
  await expect(page.getByText('Only bots have seats')).toBeVisible();
  await button(page, 'Start the race').click();
  await expect(page.locator('.board-caption')).toContainText(/[1-9] home/);
  await expect(button(page, 'End race')).toBeVisible();
});
