import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import type { Export } from '../../src/protocol';
import { expect, expectAccessible } from '../fixtures';
import { accept, button, end, heading, host, link, standings, start, test } from '../room/steps';

const stored = (page: Page) => page.evaluate(() => JSON.stringify(localStorage));

test('a player downloads their data and deletes themselves, and their rival keeps the race', async ({
  page,
  visitor,
}) => {
  const room = await host(page, 'Ann');
  const ben = await accept(await visitor(), `/r/${room.code}`, 'Ben');
  await start(page, ben);
  await end(page);
  await expect(standings(ben).filter({ hasText: 'Ann' })).toHaveCount(1);
  await expect.poll(async () => (await (await page.request.get('/api/me/games')).json()).games).toHaveLength(1);

  const phone = await visitor();
  const transfer = await (await page.request.post('/api/me/transfers')).json();
  await phone.request.post('/api/transfers', { data: transfer });
  await phone.goto('/?18');
  await expect.poll(() => stored(phone)).toMatch(/fortyrace\.game\./);
  await phone.goto('about:blank');
  const solo = await page.context().newPage();
  await solo.goto('/?18');
  await expect.poll(() => stored(solo)).toMatch(/fortyrace\.game\./);

  const account = await page.context().newPage();
  await account.goto('/me/account');
  const [file] = await Promise.all([account.waitForEvent('download'), button(account, 'Download my data').click()]);
  const data = JSON.parse(await readFile(await file.path(), 'utf8')) as Export;
  expect([data.player.name, data.games[0]?.code]).toEqual(['Ann', room.watchCode]);

  await button(account, 'Delete me…').click();
  await expect(button(account, 'Delete me')).toBeDisabled();
  await account.getByLabel('I understand that nobody can undo this').check();
  await expectAccessible(account);
  await button(account, 'Delete me').click();
  await expect(heading(account)).toHaveText('You are deleted');
  await phone.goto('/daily');
  for (const tab of [page, solo, phone]) await expect(heading(tab)).toHaveText('You are deleted');
  await expect(standings(ben).filter({ hasText: 'A former player' })).toHaveCount(1);
  await expect(ben.locator('body')).not.toContainText('Ann');
  for (const device of [account, phone]) {
    expect(await device.context().cookies()).toEqual([]);
    expect(await stored(device)).not.toMatch(new RegExp(`Ann|fortyrace\\.game|${data.player.id}|${room.code}`));
  }

  await account.getByRole('contentinfo').getByRole('link', { name: 'Privacy' }).click();
  await expect(account.getByText('For 30 days after their last change.')).toBeVisible();
  await expect(link(account, 'your account')).toBeVisible();
  await expectAccessible(account);
});
