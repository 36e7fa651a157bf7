import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import type { Upload } from '../../src/protocol';
import { expect, expectAccessible, test } from '../fixtures';
import { button, link, won } from './steps';

test.use({ viewport: { width: 360, height: 740 }, timezoneId: 'Asia/Tokyo' });

const rows = (page: Page, name: string) => page.getByRole('table', { name }).locator('tbody tr');
const figures = (page: Page) => page.locator('.me-figure');

function game(
  moves: readonly string[],
  ended: string,
  more: Partial<Upload> = {},
  variant = 'forty-and-eight',
): Upload {
  const record = `variant: ${variant}\nseed: ${won.seed}\nmoves: ${moves.join(' ')}`;
  return { id: randomUUID(), record, elapsedMs: 300_000, endedAt: Date.parse(ended), ...more };
}

test('my figures follow the filter in the address, and take in a game that waited', async ({ page }) => {
  await page.request.post('/api/players', { data: { name: 'Ann' } });
  await page.goto('/me');
  await expect(page.getByRole('heading', { name: 'Nothing yet' })).toBeVisible();

  for (const data of [
    game(['draw'], '2024-11-05T12:00Z', {}, 'lower-48'),
    game(won.moves, '2026-01-31T20:00Z'),
    game(won.moves, '2026-02-02T12:00Z', { hints: 2, elapsedMs: 100_000 }),
  ]) {
    await expect(await page.request.post('/api/me/games', { data })).toBeOK();
  }
  const waiting = game(won.moves, '2026-02-03T12:00Z', { elapsedMs: 200_000 });
  await page.evaluate((game) => localStorage.setItem(`fortyrace.upload.${game.id}`, JSON.stringify(game)), waiting);
  await page.route('/api/me/games', (route) => route.abort());
  await page.reload();
  await expect(page.getByText('1 finished game is waiting on this device.')).toBeVisible();
  await expect(figures(page)).toHaveText(['67%', '1', '69.3', '5:00']);
  await expect(rows(page, 'History').first()).toContainText('Cleared 2 hints');

  await page.route('/api/me', (route) => route.abort());
  await page.reload();
  await expect(page.getByRole('alert')).toBeVisible();
  await expect(page.getByText('1 finished game is waiting on this device.')).toBeVisible();
  await page.unroute('/api/me');
  await page.reload();
  await expect(figures(page)).toHaveCount(4);

  await page.unroute('/api/me/games');
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await expect(figures(page)).toHaveText(['75%', '2', '78', '3:20']);
  await expect(page.getByText('waiting on this device')).toBeHidden();
  await expect(rows(page, 'History')).toHaveCount(4);

  const months = page.getByRole('list', { name: 'By month' }).getByRole('listitem');
  await expect(months.last()).toContainText('February 2026: 3 games, 3 won (100%), 104 cards home on average');
  await button(page, 'Earlier months').click();
  await expect(months.first()).toContainText('November 2024: 1 game, 0 won');
  await page.getByText('How these are counted').click();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await page.getByRole('combobox', { name: 'Game' }).selectOption('Lower 48');
  await expect(page).toHaveURL('/me?variant=lower-48');
  await page.reload();
  await expect(figures(page)).toHaveText(['0%', '0', '0', '–']);
  await expect(rows(page, 'History')).toHaveText([/^Lower 48/]);
  await page.getByRole('combobox', { name: 'Kind' }).selectOption('Races');
  await expect(page.getByText('No finished games to show.')).toBeVisible();

  const download = page.waitForEvent('download');
  await link(page, 'All games as CSV').click();
  expect((await readFile(await (await download).path(), 'utf8')).trim().split('\n')).toHaveLength(5);
});
