import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import type { Advice, Guest, Uploaded } from '../../src/protocol';
import { expect, expectAccessible } from '../fixtures';
import { TablePage } from '../table/table';
import { button, heading, link, table, test } from './steps';

/** The 14th draw buries the one card that can move, and leaves no win. Even the easy bot wins by moving that card. */
const record = `variant: custom
rules: decks=1 columns=12 rows=3 passes=1 build=suit takeback=no
seed: 1229
moves: ${'draw '.repeat(16)}`;

/** Enters that game for a new guest, and returns the route of its review. */
async function slip({ request }: Page): Promise<string> {
  const me = (await (await request.post('/api/players', { data: { name: 'Ann' } })).json()) as Guest;
  const data = { id: randomUUID(), record, elapsedMs: 62_000, endedAt: Date.now() };
  const { code } = (await (await request.post('/api/me/games', { data })).json()) as Uploaded;
  return `/api/rooms/${code}/races/1/reviews/${me.id}`;
}

test('a slip is found from my page, marked on the board and the chart, played again and won', async ({
  page,
  visitor,
}) => {
  // A stranger's review lists no slip for Ann.
  const [route, stranger] = [await slip(page), await visitor()];
  const { after, moment, moves } = (await (await stranger.request.post(route)).json()) as Advice;
  const stock = `stock, ${16 - after} left, pass 1 of 1`;

  await page.goto('/me');
  await button(page, /^Look for slips/).click();
  await expect(page.getByText(/^1 slip found/)).toBeVisible();
  await link(page, /with \d+ home$/).click();
  const said = page.getByRole('region', { name: 'The review' });
  await expect(said.getByRole('heading')).toHaveText(`A slip Move ${after + 1} of 16`);
  await expect(said.getByRole('definition')).toContainText(['Draw a card. No win found', moment?.reason ?? 'a reason']);
  await expect(page.locator('.move-marks text')).toHaveText(['Played', 'Better']);
  await expect(page.locator('.chart-mark')).toHaveText(`Move ${after + 1}`);
  await expectAccessible(page);
  await page.getByLabel('Position').press('End');
  await expect(page.locator('.move-marks')).toHaveCount(0);

  await button(page, 'Play from here').click();
  await expect(table(page).getByRole('button', { name: stock })).toBeAttached();
  await expect(heading(page)).toContainText('#1229 · practice');
  await page.goto('/me');
  await button(page, /^Try again/).click();
  await expect(table(page).getByRole('button', { name: stock })).toBeAttached();
  const [, , , watchCode = '', , , , player = ''] = route.split('/');
  const retry = new TablePage(page);
  const { code } = await retry.createRoom({ playFrom: { code: watchCode, race: 1, player, after: 0 } });
  await retry.playAhead(code, [...Array<string>(after).fill('draw'), ...moves]);
  await expect(async () => {
    await page.goto('/me');
    await expect(page.getByText('Won since')).toBeVisible({ timeout: 2000 });
  }).toPass();
});

test('a review that runs out of time says so and searches on, and no game is looked through twice', async ({
  page,
}) => {
  const route = await slip(page);
  let answer: Advice | undefined = { found: true, moves: ['draw'], seq: 0, after: 0, unfinished: true };
  let asked = 0;
  await page.context().route(route, (request) => {
    asked++;
    return answer ? request.fulfill({ json: answer }) : request.continue();
  });
  await page.goto('/me');
  await button(page, /^Look for slips/).click();
  await expect(page.getByText('1 game can’t be reviewed yet.')).toBeVisible();
  expect(asked).toBe(4);

  const unfinished = answer;
  answer = { found: false, moves: [], seq: 0, after: 0 };
  await page.reload();
  await button(page, /^Look for slips/).click();
  await expect(page.getByText('No slip found in 1 game.')).toBeVisible();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Slips to try again' })).toBeVisible();
  await expect(button(page, /^Look for slips/)).toHaveCount(0);

  answer = unfinished;
  await page.goto(`/r/${route.split('/')[3]}/races/1?view=review`);
  await expect(page.getByText('The search ran out of time')).toBeVisible();
  answer = undefined;
  await button(page, 'Search on').click();
  await expect(page.getByRole('heading', { name: /^A slip/ })).toBeVisible();
});
