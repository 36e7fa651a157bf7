import type { Page } from '@playwright/test';
import { test as clocked } from '../daily/days';
import { expect, expectAccessible } from '../fixtures';
import { button, heading, link, resign, table } from '../room/steps';
import { Server } from '../server';
import { PHONE } from '../table/table';

// The weeks that pass here would spoil the day of any test that shared the server.
const test = clocked.extend({
  server: [
    async ({ store, clockedBinary }, use) => {
      const server = await Server.start(store, [`--now=${new Date().toISOString()}`], clockedBinary);
      await use(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],
});

const phone = { ...PHONE, locale: 'en-GB', timezoneId: 'Asia/Tokyo' };
test.use(phone);

const inDays = (days: number) => `--now=${new Date(Date.now() + days * 86_400_000).toISOString()}`;
const list = (page: Page, name: string) => page.getByRole('list', { name });
const dialogButton = (page: Page, name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true });
const invitation = (page: Page) => page.getByLabel('Anyone with this link can join');

async function expectFitsAndIsAccessible(page: Page): Promise<void> {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.viewport.width);
  await expectAccessible(page);
}

test('a group on a phone: a new link, a season, a challenge run again, and a champion', async ({
  page,
  server,
  visitor,
}) => {
  const ben = await visitor(phone);

  await test.step('the old link stops working, and the new one admits', async () => {
    await page.request.post('/api/players', { data: { name: 'Ann' } });
    await page.goto('/');
    await link(page, /^Groups/).tap();
    await page.getByLabel('Name of a new group').fill('<i>Night</i> owls');
    await button(page, 'Create').tap();
    const old = await invitation(page).inputValue();
    await button(page, 'Replace the link').tap();
    await dialogButton(page, 'Replace').tap();
    await expect(invitation(page)).toHaveValue(/\?invite=/);
    await ben.goto(old);
    await expect(heading(ben)).toHaveText('Members only');
    await ben.goto(await invitation(page).inputValue());
    await expect(heading(ben)).toHaveText('<i>Night</i> owls');
    await ben.getByLabel('Your name').fill('Ben');
    await button(ben, 'Join').tap();
    await expect(list(ben, 'Members')).toContainText('Ben');
    await expect(link(ben, 'New challenge')).toBeHidden();
  });

  await test.step('an organiser starts a season and a challenge, which a member plays', async () => {
    await button(page, 'New season').tap();
    await page.getByLabel('Name', { exact: true }).fill('Winter');
    await expect(page.getByRole('dialog')).toContainText('Asia/Tokyo');
    await button(page, 'Start the season').tap();
    await expect(link(page, /^Winter/)).toBeVisible();
    await link(page, 'New challenge').tap();
    await page.getByLabel('Name of the challenge').fill('Week 1');
    await page.getByLabel('Game').selectOption({ label: 'Lower 48' });
    await page.getByLabel(/^Deals(?! that)/).selectOption('1');
    await button(page, 'Make the challenge').tap();
    await expect(heading(page)).toHaveText('Week 1');
    await page.goBack();
    await ben.reload();
    await list(ben, 'Open now').getByRole('link').tap();
    await button(ben, 'Play').tap();
    await expect(table(ben)).toBeVisible({ timeout: 60_000 });
    await resign(ben);
  });

  await test.step('a week later it has a winner, and one tap runs it again', async () => {
    await server.restart(inDays(7.1));
    await page.reload();
    await expect(list(page, 'Finished events')).toContainText(/Won by .Ben/);
    await expect(page.getByRole('table', { name: 'Winter' }).locator('tbody tr')).toHaveText(['1Ben1100']);
    await expectFitsAndIsAccessible(page);
    await button(page, 'Run Week 1 again').tap();
    await expect(list(page, 'Open now').getByRole('link')).toHaveText([/^Week 2.*1 deal of Lower 48 · members only$/]);
    await expect(button(page, 'Run Week 1 again')).toBeHidden();
  });

  await test.step('the season ends with a champion, on a page that anyone can be sent', async () => {
    await server.restart(inDays(30));
    await link(page, /^Winter/).tap();
    await expect(page.getByText(/Ben. is the champion/)).toBeVisible();
    await expectFitsAndIsAccessible(page);
    await button(page, 'Ben').tap();
    await expect(page.getByRole('table', { name: 'Results' }).getByRole('row')).toHaveText([
      /^Week 1.*100$/,
      /^Week 2.*didn’t play$/,
    ]);
    const stranger = await visitor(phone);
    await stranger.goto(page.url());
    await expect(stranger.getByText(/Ben. is the champion/)).toBeVisible();
    await expect(stranger.getByText('owls')).toBeHidden();
  });
});
