import { randomUUID } from 'node:crypto';
import type { Advice, Guest, Uploaded } from '../../src/protocol';
import { expect, expectAccessible } from '../fixtures';
import { button, link, table, test } from './steps';

const rules = 'decks=1 columns=7 rows=3 passes=1 build=suit takeback=no';

test('a slip is found from my page, marked on the board and the chart, and played again', async ({ page, visitor }) => {
  const me = (await (await page.request.post('/api/players', { data: { name: 'Ann' } })).json()) as Guest;
  const stranger = await visitor();
  // Drawing through the whole stock throws a win away on some deals. A stranger's review lists no slip for Ann.
  let review: Advice | undefined;
  for (let seed = 13; review?.moment?.cause !== 'slip'; seed++) {
    const record = `variant: custom\nrules: ${rules}\nseed: ${seed}\nmoves: ${'draw '.repeat(31)}`;
    const data = { id: randomUUID(), record, elapsedMs: 62_000, endedAt: Date.now() };
    const { code } = (await (await page.request.post('/api/me/games', { data })).json()) as Uploaded;
    review = (await (await stranger.request.post(`/api/rooms/${code}/races/1/reviews/${me.id}`)).json()) as Advice;
  }
  const { after, moment } = review;
  const stock = `stock, ${31 - after} left, pass 1 of 1`;

  await page.goto('/me');
  await button(page, /^Look for slips/).click();
  await expect(page.getByText(/^1 slip found/)).toBeVisible();
  await link(page, /with \d+ home$/).click();
  const said = page.getByRole('region', { name: 'The review' });
  await expect(said.getByRole('heading')).toHaveText(`A slip Move ${after + 1} of 31`);
  await expect(said.getByRole('definition')).toContainText(['Draw a card. No win found', moment.reason]);
  await expect(page.locator('.move-marks text')).toHaveText(['Played', 'Better']);
  await expect(page.locator('.chart-mark')).toHaveText(`Move ${after + 1}`);
  await expectAccessible(page);
  await page.getByLabel('Position').press('End');
  await expect(page.locator('.move-marks')).toHaveCount(0);

  await button(page, 'Play from here').click();
  await expect(table(page).getByRole('button', { name: stock })).toBeAttached();
  await page.goto('/me');
  await button(page, 'Try again').click();
  await expect(table(page).getByRole('button', { name: stock })).toBeAttached();
});
