import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from '../fixtures';
import { button, heading, link, playByHand, resign, table } from '../room/steps';
import { PHONE, TablePage } from '../table/table';

const rows = (page: Page, name: string) => page.getByRole('table', { name }).locator('tbody tr');
/** A page loads its table again when it comes back into sight, just as it does every few seconds. */
const comeBack = (page: Page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

test('a challenge on a phone, from its link to the final table', async ({ page: ann, visitor }) => {
  const ben = await visitor(PHONE);
  const hands = new TablePage(ben);
  await hands.prefer({ reducedMotion: true });
  await playByHand(ann);

  await test.step('a newcomer makes one from the home page', async () => {
    await ann.goto('/');
    await link(ann, /^Challenge a friend/).click();
    await ann.getByLabel('Your name').fill('Ann');
    await ann.getByLabel('Deals').selectOption('2');
    await button(ann, 'Make the challenge').click();
    await expect(heading(ann)).toHaveText('Ann’s challenge');
    await expect(ann.getByText(/^Closes in 3 days/)).toBeVisible();
  });

  await test.step('a friend follows the link, and a reload keeps his one attempt', async () => {
    await ben.goto(
      await ann
        .getByLabel(/^Anyone with this link/)
        .inputValue()
        .then((url) => new URL(url).pathname),
    );
    await ben.getByLabel('Your name').fill('<b>Ben</b>');
    await button(ben, 'Play deal 1').click();
    await expect(table(ben)).toBeVisible({ timeout: 90_000 });
    await button(ann, 'Play deal 1').click();
    await ben.goBack();
    await ben.reload();
    await link(ben, 'Continue deal 1').click();
    // The deal is secret, so he draws until autoplay has found an ace.
    await hands.settled();
    while (!(await hands.board()).foundations.some(Boolean)) await hands.move('draw');
    await resign(ben);
    await expect(ben.getByRole('status').getByText(/^Deal 1: \d+ of 104 home in/)).toBeVisible();
    await link(ben, 'Fortyrace').click();
    const waiting = ben.getByRole('region', { name: 'Waiting for you' }).getByRole('link');
    await expect(waiting).toHaveText(['Ann’s challenge 1 deal left, closes in 3 days', /^Today’s deal/]);
    await waiting.first().click();
    await expect(button(ben, 'Play deal 2')).toBeVisible();
  });

  await test.step('closing it waits for the attempt that is under way', async () => {
    await expect(table(ann)).toBeVisible();
    await ann.goBack();
    await button(ann, 'Close now').click();
    await button(ann, 'Close it').click();
    await expect(ann.getByText(/The table is final once the last attempts have ended/)).toBeVisible();
    await expect(rows(ann, 'Table so far').getByRole('link')).toHaveCount(0);
    // The page's Finish would send up any aces, and could win by that on some deals.
    const room = await link(ann, 'Continue deal 1').getAttribute('href');
    await ann.evaluate((path) => {
      const socket = new WebSocket(`ws://${location.host}${path?.replace('/r/', '/ws/')}`);
      socket.onopen = () => socket.send('{"type":"resign"}');
    }, room);
    await expect.poll(() => comeBack(ann).then(() => ann.getByText('<b>Ben</b> won!').count())).toBe(1);
  });

  await test.step('the phone comes to the final table by itself, and its results lead to replays', async () => {
    await comeBack(ben);
    await expect(rows(ben, 'Final table')).toHaveText([/^1<b>Ben<\/b>you100 ?\d+ in .*100 pts–$/, /^2Ann0 ?00 pts–$/]);
    await expect(ben.getByText('You came 1st of 2, with 100 points.')).toBeVisible();
    await expect(ben.getByRole('list', { name: 'Podium' })).toContainText('<b>Ben</b>1st 100 points');
    await expect(button(ben, 'Play deal 2')).toBeHidden();
    expect(await ben.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
    await expectAccessible(ben);
    await rows(ben, 'Final table').getByRole('link').click();
    await expect(heading(ben)).toHaveText('<b>Ben</b>’s run');
  });
});

test('a long table turns to the top of a page, and leaves a page that removals have emptied', async ({ visitor }) => {
  const page = await visitor(PHONE);
  await page.request.post('/api/players', { data: { name: 'Ann' } });
  const data = { name: 'Cup', deals: 20, closesAt: Date.now() + 3_600_000 };
  const made = await (await page.request.post('/api/challenges', { data })).json();
  let entrants = 26;
  await page.route(`/api/challenges/${made.id}?*`, (route) => {
    const offset = Number(new URL(route.request().url()).searchParams.get('offset'));
    const all = Array.from({ length: entrants }, (_, i) => `P${i + 1}`).map((name, i) => ({
      place: i + 1,
      player: name,
      name,
      label: name,
      played: 0,
      points: 0,
      results: [],
    }));
    return route.fulfill({ json: { ...made, entrants, table: all.slice(offset, offset + 25) } });
  });
  await page.goto(`/c/${made.id}`);
  await button(page, 'Lower').tap();
  await expect(rows(page, 'Table so far')).toHaveCount(1);
  await expect(rows(page, 'Table so far')).toBeInViewport();
  entrants = 25;
  await comeBack(page);
  await expect(rows(page, 'Table so far')).toHaveCount(25);
});
