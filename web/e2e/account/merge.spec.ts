import type { Page } from '@playwright/test';
import type { Games, Recovery, Transfer } from '../../src/protocol';
import { expect, expectAccessible } from '../fixtures';
import { button, heading, host, play, resign, standings, start, test } from '../room/steps';
import { dealt } from '../table/situations';
import { TablePage } from '../table/table';

const offer = (page: Page) => page.getByRole('region', { name: /^Bring over what you played/ });
const games = async (page: Page) => ((await (await page.request.get('/api/me/games')).json()) as Games).games;

test('signing in offers the device’s own guest, with a game that was waiting, and a reload keeps the offer', async ({
  page,
  visitor,
}) => {
  const laptop = await visitor();
  await laptop.request.post('/api/players', { data: { name: 'Ann' } });
  const { code } = (await (await laptop.request.post('/api/me/recovery')).json()) as Recovery;

  const room = await host(page, 'Old');
  await page.request.post('/api/daily/groups', { data: { name: 'Club' } });
  await start(page);
  await play(page, ['draw']);
  await resign(page);
  // With the clock stopped, nothing but the sign-in tries the upload again.
  await page.clock.install();
  await page.context().route('**/api/me/games', (route) => route.abort());
  const table = new TablePage(page);
  await table.open(dealt('forty-and-eight', '1'), { reducedMotion: true });
  await table.move('draw');
  await table.choose('Finish');
  await button(page, /^Finish with/).click();
  const failed = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/api/me/games'));
  await page.goto(`/me/account#recovery=${code}`);
  await expect(page.getByLabel('Recovery code')).toHaveValue(code);
  await failed;
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.context().unrouteAll();
  await button(page, 'Sign in').dispatchEvent('click');
  await expect.poll(() => page.url()).toMatch(/\/me$/);
  await page.clock.resume();

  await page.reload();
  await expect(offer(page).getByRole('listitem')).toHaveText(['2 games', 'the group Club']);
  expect(await games(laptop)).toEqual([]);
  await expectAccessible(page);
  await button(page, 'Merge').click();
  await expect(offer(page)).toBeHidden();
  await expect(page.locator(`a[href^="/r/${room.watchCode}/races/1"]`).first()).toBeVisible();
  expect(await games(laptop)).toHaveLength(2);

  await laptop.goto(`/r/${room.watchCode}/races/1`);
  await expect(standings(laptop)).toHaveText([/^1Old/]);
  await expect(standings(laptop)).toHaveClass('you');
});

test('keeping a guest apart asks first if that loses it, and ends the offer', async ({ page, visitor }) => {
  const laptop = await visitor();
  await laptop.request.post('/api/players', { data: { name: 'Ann' } });
  const { code } = (await (await laptop.request.post('/api/me/transfers')).json()) as Transfer;
  await page.request.post('/api/players', { data: { name: 'Old' } });
  await page.request.post('/api/daily/groups', { data: { name: 'Club' } });

  await page.goto(`/me#transfer=${code}`);
  await button(page, 'Use this device').click();
  await button(page, 'Keep apart').click();
  await button(page, 'Leave them').click();
  await expect(offer(page)).toBeHidden();
  await expect(heading(page)).toHaveText('Your games');
  expect(await (await page.request.get('/api/me/merges')).json()).toEqual({ offers: [] });
  expect(await (await page.request.get('/api/daily/groups')).json()).toEqual({ groups: [] });
});
