import { expect, expectAccessible } from '../fixtures';
import { PHONE, TablePage } from '../table/table';
import {
  accept,
  button,
  end,
  heading,
  host,
  laneOf,
  link,
  playByHand,
  seatOf,
  standings,
  start,
  test,
  won,
} from './steps';

test('a handicap shows from the lobby to the review, and its player can look through the cards seen', async ({
  page: ann,
  visitor,
}) => {
  const { code } = await host(ann, 'Ann');
  const bo = await accept(await visitor(PHONE), `/r/${code}`, 'Bo');
  await button(ann, 'Head starts').click();
  await ann.getByRole('dialog').getByLabel('Bo').selectOption('64');
  await expectAccessible(ann);
  await button(ann, 'Done').click();
  await expect(seatOf(bo, 'Bo')).toContainText('starts with 64 home');

  await start(ann, bo);
  await expect(laneOf(ann, 'Bo')).toContainText('from 64');
  await bo.locator('.play-notice').getByRole('button', { name: 'Cards seen' }).click();
  await expect(bo.getByRole('list', { name: 'Cards that the head start drew' }).getByRole('img')).toHaveCount(64);
  const next = await bo
    .getByRole('list', { name: 'Cards left in the stock' })
    .getByRole('img')
    .first()
    .getAttribute('aria-label');
  await bo.keyboard.press('Escape');
  await bo.reload();
  const hands = new TablePage(bo);
  await hands.settled();
  await hands.move('draw');
  await expect(bo.getByText(`Drew the ${next}.`)).toBeAttached();

  await new TablePage(ann).move('draw');
  await expect(ann.getByText(/^Drew the/)).toBeAttached();
  await end(ann);
  await expect(heading(bo)).toHaveText('No winner');
  await expect(standings(ann).first()).toContainText('started with 64 home');
  await bo.goto((await link(bo, 'Review my game').getAttribute('href')) ?? '');
  await expect(bo.getByText(/^Move [01] of/)).toBeVisible();

  // Bo made no more headway than Ann, and keeps less of a lead for it.
  await button(ann, /Back to the lobby/).click();
  await button(ann, 'Even it out').click();
  await expect(seatOf(ann, 'Bo')).not.toContainText('starts with 64');
  await expect(button(ann, 'Even it out')).toBeHidden();
});

test('a solo endgame is dealt without a signal, has five minutes, and is counted with its head start', async ({
  page,
  context,
}) => {
  await playByHand(page);
  await page.clock.install();
  await page.goto(`/?${won.seed}&endgame`);
  const hands = new TablePage(page);
  await expect(page.locator('.play-home')).toContainText('52/104');
  await hands.settled();
  const opened = await hands.board();

  // The test server proves nothing by itself, so its stock is handed the deal that it has just solved.
  await page.evaluate(() => {
    const stored = Object.entries(localStorage).find(([key]) => key.startsWith('fortyrace.game.'))?.[1];
    const { seed, rules, opening } = JSON.parse(stored ?? '');
    const kind = [
      rules.decks,
      rules.columns,
      rules.rows,
      rules.passes,
      rules.build,
      rules.takeback,
      'usual',
      'endgame',
    ];
    const stocks = [[kind.join(), [{ seed, proven: true, opening }]]];
    localStorage.setItem('fortyrace.seeds', JSON.stringify({ stocks, dealt: [] }));
  });
  await context.setOffline(true);
  await hands.move('draw');
  await hands.button(/^New/).click();
  await page.getByRole('dialog').getByRole('button', { name: 'New game' }).click();
  await expect.poll(() => hands.board()).toEqual(opened);
  await hands.button(/^New/).click();
  await expect(page.getByText('Dealing this endgame needs a signal.')).toBeVisible();

  await hands.move('draw');
  const stopped = await hands.board();
  await page.keyboard.press('p');
  const paused = await page
    .getByRole('dialog')
    .getByText(/^You have [45]:\d\d left\.$/)
    .innerText();
  await expect(page.getByRole('timer')).toContainText(paused.slice(9, 13));
  await page.keyboard.press('p');
  await page.clock.runFor('05:01');
  await expect(page.getByText('Time ran out.')).toBeVisible();
  await button(page, 'Carry on').click();
  await expect(page.getByRole('timer')).toHaveText(/^5:\d\d\s*$/);
  expect(await hands.board()).toEqual(stopped);
  await page.keyboard.press('q');
  await page.getByRole('dialog').getByRole('button', { name: 'Finish with' }).click();
  await expect(page.getByText('Only the first five minutes count')).toBeVisible();

  await context.setOffline(false);
  await hands.expectGames([{ startHome: 52, elapsedMs: 300_000 }, { startHome: 52 }]);
});

test('a room whose deal has no known win is told so, and can then start level', async ({ page }) => {
  const hopeless = { decks: 1, columns: 6, rows: 8, passes: 1, build: 'suit', takeback: false } as const;
  await host(page, 'Ann', { rules: hopeless, seed: '1', startHome: 26 });
  await button(page, 'Start the race').click();
  const notice = page.getByText('The race hasn’t started.');
  await expect(notice).toBeVisible();
  await button(page, 'Add easy bot').click();
  await expect(seatOf(page, 'Easy bot')).toBeVisible();
  expect(await page.getByText('Head starts need a known win').count()).toBe(1);
  await button(page, /^Classic/).click();
  await expect(notice).toBeHidden();
  await start(page);
  await expect(page.locator('.play-home')).toContainText('0/52');
});

test('a game that is almost never won warns of an endgame, and is not offered as a night of them', async ({ page }) => {
  await host(page, 'Ann', { variant: 'eighty-thieves', seed: '', startHome: 104 });
  const warning = page.getByText('one is hardly ever found for this game');
  await expect(warning).toBeVisible();
  await button(page, /^Classic/).click();
  await expect(warning).toBeHidden();
  await expect(page.getByRole('status').filter({ hasText: 'expect a random deal' })).toBeVisible();
  await expect(button(page, /^Family/)).toContainText('A random deal');

  await page.goto('/nights/new');
  await expect(page.getByLabel('Each round')).toContainText('half already home');
  await page.getByRole('combobox', { name: 'Game' }).selectOption('eighty-thieves');
  await expect(page.getByLabel('Each round')).not.toContainText('half already home');
  await button(page, 'Plan the night').click();
  await page.waitForURL(/\/r\//);
  const room = await page.request.get(page.url().replace('/r/', '/api/rooms/'));
  expect((await room.json()).settings).not.toHaveProperty('startHome');
});
