import type { Page } from '@playwright/test';
import type { Group } from '../../src/protocol';
import { expect, expectAccessible } from '../fixtures';
import { button, heading, laneOf, link, play, playByHand, resign, table } from '../room/steps';
import { TablePage } from '../table/table';
import { Device, foresee, nextDay, test, until } from './days';

// Midnight UTC falls in the middle of this zone's day, and on a half hour.
test.use({ timezoneId: 'Australia/Darwin', locale: 'en-GB', permissions: ['clipboard-read', 'clipboard-write'] });

const rows = (page: Page, name: string) => page.getByRole('table', { name, exact: true }).locator('tbody tr');
/** A page loads its day again when it comes back into sight, just as it does twice a minute and at midnight. */
const comeBack = (page: Page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

test('a whole day: a group, an attempt, a place, sharing, practice, and the archive on the next', async ({
  page,
  server,
  visitor,
}) => {
  test.slow();
  const line = await foresee(server);
  const rivals = await Device.on(await visitor());
  await rivals.post('/api/players', { name: '<b>Ben</b>' });
  const group = await rivals.post<Group>('/api/daily/groups', { name: 'Breakfast club' });
  await rivals.play(until(line, 60), 'resign');
  for (let i = 1; i <= 14; i++) {
    await rivals.post('/api/players', { name: `Rival ${i}` });
    await (i === 1 ? rivals.play(line, 'leave') : rivals.play(until(line, 52), 'resign'));
  }

  await test.step('a newcomer joins a group by its link', async () => {
    await playByHand(page);
    await page.goto('/');
    await page.getByLabel('Room code or link').fill(`Join us! ${server.url}/daily/groups/${group.id}`);
    await button(page, 'Join').click();
    await page.getByLabel('Your name').fill('Ann');
    await button(page, 'Join').click();
    await rivals.done();
    await link(page, 'Today’s deal').click();
    await expect(page.getByText(/Next deal in 14:59:\d\d, at 0?9:30/)).toBeVisible();
    await expect(page.getByText(/are revealed on 29 Feb 2028, 10:01/)).toBeVisible();
    await expect(rows(page, 'Leaderboard').nth(1)).toContainText('<b>Ben</b>');
  });

  await test.step('the bots’ marks are shown, and are no entries', async () => {
    const marks = page.getByRole('region', { name: 'Marks to beat' }).getByRole('listitem');
    await expect.poll(() => comeBack(page).then(() => marks.count())).toBe(3);
    await expect(marks).toHaveText(
      ['Easy', 'Medium', 'Hard'].map((bot) => new RegExp(`^${bot} bot(Cleared|\\d+ home)`)),
    );
    await expect(rows(page, 'Leaderboard').filter({ hasText: 'bot' })).toHaveCount(0);
  });

  await test.step('the attempt races ghosts, and is the same on another device', async () => {
    await button(page, 'Start').click();
    await expect(laneOf(page, 'Rival 1 (day’s best)')).toContainText('ghost');
    await expect(laneOf(page, '<b>Ben</b>')).toContainText('ghost');
    const room = page.url();
    await page.goBack();
    const moves = until(line, 5);
    const phone = await Device.on(await visitor({ storageState: await page.context().storageState() }));
    await phone.play(moves.slice(0, -2), 'leave');
    await phone.done();
    await link(page, 'Continue').click();
    await expect(page).toHaveURL(room);
    await play(page, moves.slice(-2));
    // A sealed game stays on the server, whose clock has no Pause.
    await expect(button(page, 'Undo')).toBeVisible();
    await expect(button(page, 'Pause')).toHaveCount(0);
    expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('fortyrace.game.');
    await resign(page);
  });

  // Finishing sends home whatever can go, which depends on the day's deal.
  const verdict = page.getByRole('status').filter({ hasText: 'of 104 home' });
  const home = Number.parseInt(await verdict.innerText(), 10);
  expect(home).toBeGreaterThanOrEqual(5);

  await test.step('the result has a place, neighbours and a text to share', async () => {
    await expect(verdict).toContainText('16th of 16 so far');
    await expect(rows(page, 'Leaderboard').locator('.place')).toHaveText('1 2 3 4 5 6 7 8 9 10 14 15 16'.split(' '));
    await expect(rows(page, 'Breakfast club')).toHaveText([/^1<b>Ben<\/b>\s*60/, new RegExp(`^2Annyou\\s*${home}`)]);
    await expect(page.getByText('1 player, you among them')).toBeAttached();
    await expectAccessible(page);
    await page.route('**/api/daily?*offset=10*', (route) => route.abort(), { times: 1 });
    await button(page, 'Next').click();
    await expect(page.getByRole('alert')).toContainText('can’t be reached');
    await button(page, 'Next').click();
    await expect(rows(page, 'Leaderboard').locator('.place')).toHaveText('11 12 13 14 15 16'.split(' '));
    await button(page, 'Copy result').click();
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toMatch(
        /^Fortyrace 2028-02-28 · Forty and Eight\n[🟩🟨⬜]{8}\n\d+ of 104 home in \d:\d\d\n16th of 16\nhttp:.*\/daily$/u,
      );
  });

  await test.step('a streak of three days brings the offer of a way back in', async () => {
    const offer = page.getByRole('complementary', { name: 'Keep your games' });
    await expect(offer).toBeHidden();
    await page.route('**/api/daily/calendar?*', async (route) =>
      route.fulfill({ json: { ...(await (await route.fetch()).json()), streak: 3 } }),
    );
    await page.reload();
    await expect(offer).toContainText('your 3-day streak');
    await page.unroute('**/api/daily/calendar?*');
  });

  await test.step('the attempt’s address shows a friend the result, and leads to the deal', async () => {
    const friend = await visitor();
    await friend.goto(page.url());
    await expect(heading(friend)).toContainText(`${home} of 104 home`);
    await link(friend, 'Go to today’s deal').click();
    await expect(button(friend, 'Start')).toBeVisible();
    await friend.close();
  });

  await test.step('practice is unranked, and the best run stays hidden', async () => {
    await button(page, 'Practise this deal').click();
    await expect(table(page)).toBeVisible();
    const practice = page.url();
    await page.goto('/daily');
    await link(page, 'Continue practice').click();
    await expect(page).toHaveURL(practice);
    await play(page, line.slice(0, 1));
    await resign(page);
    await expect(page.getByText('Unranked practice')).toBeVisible();
    await link(page, 'Leaderboard').click();
    await expect(rows(page, 'Leaderboard').last()).toHaveText(new RegExp(`^16Annyou\\s*${home}`));
    await expect(page.getByRole('link', { name: /^Watch/ })).toHaveCount(0);
  });

  const double = await visitor();
  const doubleName = '\u0410nn';
  await test.step('a typed name is kept by every way on', async () => {
    await double.goto('/daily');
    await double.getByLabel('Your name').fill(doubleName);
    await double.getByLabel('Name of a new group').fill('Night owls');
    await button(double, 'Create').click();
    await expect(double.getByRole('list', { name: 'Members' })).toContainText(doubleName);

    const cy = await visitor();
    await cy.goto('/daily');
    await cy.getByLabel('Your name').fill('Cy');
    await link(cy, 'Warm up first').click();
    await expect(table(cy)).toBeVisible();
    // A solo game needs no guest until it has ended, which may be on another day.
    await cy.reload();
    const warmUp = new TablePage(cy);
    await warmUp.settled();
    await warmUp.move('draw');
    await cy.keyboard.press('q');
    await cy.getByRole('dialog').getByRole('button', { name: 'Finish with' }).click();
    await expect.poll(async () => (await cy.request.get('/api/me')).json()).toMatchObject({ name: 'Cy' });
    await cy.close();
  });

  await test.step('a group’s table follows the leaderboard, and says when it can’t', async () => {
    const device = await Device.on(double);
    await device.post(`/api/daily/groups/${group.id}/members`);
    await page.route('**/api/daily/groups/*', (route) => route.abort(), { times: 1 });
    await comeBack(page);
    await expect(page.getByRole('alert')).toContainText('can’t be reached');
    await comeBack(page);
    await expect(link(page, /^Breakfast club/)).toContainText('2 of 3 played');
    await expect(page.getByRole('alert')).toBeHidden();
    await device.play(until(line, 1), 'leave');
    await device.done();
  });

  await test.step('a group’s page moves on at midnight, and an old day’s link opens that day', async () => {
    await link(page, /^Breakfast club/).click();
    await expect(rows(page, 'Today')).toHaveCount(2);
    await server.restart(nextDay);
    await expect
      .poll(async () => (await page.request.get('/api/daily?date=2028-02-28')).json())
      .toMatchObject({ entries: 17 });
    await comeBack(page);
    await expect(page.getByText('Nobody in the group has finished yet.')).toBeVisible();
    await page.goto('/daily/2028-02-28');
    await expect(rows(page, 'Breakfast club').last()).toContainText(`${doubleName} (2)`);
    await link(page, /^Breakfast club/).click();
    await expect(page.getByRole('table', { name: /28 February$/ }).locator('tbody tr')).toHaveCount(3);
  });

  await test.step('an attempt that ran out can be carried on from its day, and found again', async () => {
    const reads = /\/api\/(server|rooms\/\w+\/races\/1)$/;
    await double.route(reads, (route) => route.abort());
    await double.goto('/daily/2028-02-28');
    await expect(button(double, 'Try again')).toHaveCount(2);
    await double.unroute(reads);
    await button(double, 'Try again').last().click();
    await button(double, 'Try again').first().click();
    await expect(link(double, 'Lower 48')).toBeVisible();
    await button(double, 'Carry on').click();
    await expect(table(double)).toBeVisible();
    const carried = new URL(double.url()).pathname;
    await double.goBack();
    await expect(link(double, 'Carry on')).toHaveAttribute('href', carried);
  });

  await test.step('someone who is removed stays out until they are let back', async () => {
    await double.goto('/daily');
    await link(double, /^Night owls/).click();
    await page.goto(double.url());
    await button(page, 'Join').click();
    await expect(page.getByText('Your group')).toBeVisible();
    await comeBack(double);
    await button(double, 'Manage').click();
    await double.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await expect(double.getByRole('list', { name: 'Removed' })).toContainText('Ann');
    await comeBack(page);
    await expect(page.getByText('You were removed from this group.')).toBeVisible();
    await expect(button(page, 'Join')).toBeHidden();
    await button(double, 'Let back').click();
    await expect(double.getByRole('list', { name: 'Removed' })).toBeHidden();
    await comeBack(page);
    await expect(button(page, 'Join')).toBeVisible();
    await double.close();
  });

  await test.step('the next day, the archive has the seed, the runs and the deal', async () => {
    await page.goto('/daily?variant=lower-48');
    await expect(page.getByText('Days played')).toBeVisible();
    await expect(link(page, '28 February')).toHaveText('28');
    await page.goto('/daily');
    await expect(page.getByText('1-day streak')).toBeVisible();
    await expect(button(page, 'Start')).toBeVisible();
    await link(page, `28 February: ${home} home`).click();
    await expect(page.getByText('Your browser has checked')).toBeVisible();
    await link(page, 'Watch Rival 1').click();
    await expect(heading(page)).toHaveText('Rival 1’s run');
    await page.getByRole('slider').press('End');
    await expect(page.locator('.board-caption b')).toHaveText(['104 home', `${home} home`]);
    await page.goBack();
    await link(page, 'Show me a win').click();
    await expect(page.getByText(`The solver’s win, in ${line.length} moves`)).toBeVisible();
    await page.goBack();
    await button(page, 'Play this deal').click();
    await play(page, until(line, 1).slice(0, 2));
    await expect(page).toHaveTitle(/Forty and Eight #\d+/);
    await resign(page);
    await expect(link(page, 'Back to 28 February')).toHaveAttribute('href', '/daily/2028-02-28');
    await expect(link(page, 'Review my game')).toBeVisible();
  });

  await test.step('my history has the attempt and the practice', async () => {
    await expect.poll(async () => (await (await page.request.get('/api/me/games')).json()).games).toHaveLength(3);
    await page.goto('/me');
    await expect(rows(page, 'History')).toHaveText([/Unranked/, /Unranked/, new RegExp(`Daily${home} / 104`)]);
    await rows(page, 'History').last().getByRole('link').click();
    await expect(page.getByLabel('Link to these results')).toHaveValue(/\/r\/\w{10}\/races\/1$/);
    await expect(page.locator('.chart')).toContainText('Rival 1 (day’s best)');
    const day = link(page, 'The daily deal’s leaderboard');
    await expect(day).toHaveAttribute('href', '/daily/2028-02-28?variant=forty-and-eight');
    await page.goBack();
    await rows(page, 'History').first().getByRole('link').click();
    await expect(day).toHaveAttribute('href', '/daily/2028-02-28?variant=forty-and-eight');
  });
});
