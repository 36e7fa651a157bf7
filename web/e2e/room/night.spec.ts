import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, expectAccessible } from '../fixtures';
import { PHONE, TablePage } from '../table/table';
import { accept, button, end, heading, link, playByHand, seatOf, standings, table, test } from './steps';

const rows = (page: Page, name: string) => page.getByRole('table', { name }).locator('tbody tr');
const cells = async (page: Page, name: string) =>
  (await rows(page, name).allInnerTexts()).map((row) => row.replace(/\s+/g, ' ').trim());

/** Each draws a card and gets none home, so they are level whatever the deal. */
async function drawRound(host: Page, rival: Page): Promise<void> {
  for (const page of [rival, host]) {
    const hands = new TablePage(page);
    await hands.settled();
    await hands.move('draw');
    await expect(page.getByText(/^Drew the/)).toBeAttached();
  }
  await button(host, /Standings and chat/).click();
  await end(host);
}

test('a night of two rounds goes from the home page to its champion and its permanent page, on phones', async ({
  visitor,
}) => {
  const ann = await visitor({ ...PHONE, timezoneId: 'Europe/London', locale: 'en-GB' });
  await playByHand(ann);
  // The form offers no countdown, and this test has no ten seconds to spare for each.
  await ann.route('/api/nights', (route) =>
    route.continue({
      postData: { ...route.request().postDataJSON(), countdownSeconds: 0, startHome: 0, proven: false },
    }),
  );
  await ann.goto('/');
  await ann.getByRole('link', { name: /^Match night/ }).click();
  await ann.getByLabel('Name of the night').fill('Cup <b>night</b>');
  await ann.getByLabel('Rounds').selectOption('2');
  await ann.getByLabel('Your name').fill('Ann');
  await expectAccessible(ann);
  await button(ann, 'Plan the night').click();
  await expect(heading(ann)).toHaveText('Cup <b>night</b>');
  await expect(ann.locator('.night-time')).toContainText('20:00');
  const [file] = await Promise.all([ann.waitForEvent('download'), link(ann, 'Add to calendar').click()]);
  expect(await readFile(await file.path(), 'utf8')).toContain(`URL:${ann.url()}`);

  const invitation = ann.url();
  const bo = await accept(await visitor({ ...PHONE, timezoneId: 'Asia/Kolkata', locale: 'en-GB' }), invitation, 'Bo');
  await expect(bo.locator('.night-time')).toContainText(/[01]:30/);
  await expect(seatOf(ann, 'Bo')).toBeVisible();
  await button(ann, 'Change the time').click();
  const starts = ann.getByLabel('Starts', { exact: true });
  await starts.fill((await starts.inputValue()).replace('T20:00', 'T21:15'));
  await button(ann, 'Move the night').click();
  await expect(bo.locator('.night-time')).toContainText(/[12]:45/);
  await button(ann, 'Start now').click();
  await button(ann, 'Start round 1').click();
  await expect(table(bo)).toBeVisible();

  const cy = await accept(await visitor(PHONE), invitation, 'Cy');
  await expect(cy.getByText('This round began without you. You play in the next one.')).toBeVisible();
  await drawRound(ann, bo);
  await expect(cy.getByText(/Round 2 starts in/)).toBeVisible();
  await expect.poll(() => cells(cy, 'Table after round 1')).toEqual(['1 Ann 50 50', '1 Bo 50 50']);
  await expectAccessible(cy);
  await button(bo, 'Leave the room').click();
  await button(bo, 'Leave').click();
  await expect(bo).toHaveURL('/');
  await bo.goto(`${invitation}/watch`);
  await ann.reload();
  for (const page of [ann, cy]) await button(page, 'Ready').click();

  await drawRound(ann, cy);
  await expect(heading(ann)).toHaveText('You are the champion');
  await expect(heading(bo)).toContainText(/Ann.* is the champion/);
  const final = ['1 Ann 100 50 50', '2 Bo 50 50 –', '2 Cy 50 – 50'];
  expect(await cells(bo, 'Final table')).toEqual(final);

  await cy.goto(invitation);
  await expect(cy).toHaveURL(/\/n\/\w{10}$/);
  await expect(cy.getByText('You came joint 2nd of 3.')).toBeVisible();
  await expect(cy.getByRole('list', { name: 'Podium' }).getByRole('listitem')).toHaveText([/^\w+1st/, /^Cy\w+2nd/]);
  expect(await cells(cy, 'Final table')).toEqual(final);
  await cy.getByRole('navigation', { name: 'Results and replays' }).getByRole('link', { name: 'Round 1' }).click();
  await expect(heading(cy)).toContainText('round 1 of 2');
  await expect(standings(cy)).toHaveCount(2);
  await link(cy, 'The match night’s table').click();
  await expect(rows(cy, 'Final table')).toHaveCount(3);
});
