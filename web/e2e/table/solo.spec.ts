import { finishingMoves } from '../../src/rules/autoplay';
import { legalMoves } from '../../src/rules/position';
import { recordText } from '../../src/rules/record';
import { isStuck } from '../../src/rules/stuck';
import { expect, expectAccessible, test } from '../fixtures';
import { after, dealt, find, VARIANTS } from './situations';
import { TablePage } from './table';

test('one click deals a game whose seed is in the title and the address, with a few words for a newcomer', async ({
  page,
}) => {
  const table = new TablePage(page);
  await page.goto('/');
  await page.getByRole('main').getByRole('link', { name: 'Play alone' }).click();
  await expect(page).toHaveURL(/\/\?\d{1,9}$/);
  await expect(page).toHaveTitle(new RegExp(`^#${page.url().split('?')[1]} `));
  const help = page.getByText('Send every card home');
  await expect(help).toBeVisible();
  await table.settled();
  await expectAccessible(page);
  await table.move('draw');
  await expect(help).toBeHidden();

  await table.button('Rules').click();
  await expect(page.getByRole('dialog')).toContainText('you have 2 passes');
  await expect(page.getByRole('figure', { name: 'A deal, after three draws' }).locator('.card')).toHaveCount(43);
  await expectAccessible(page);
  await page.getByRole('link', { name: /how deals are numbered/ }).click();
  await expect(page.getByText('their numbers give other deals')).toBeVisible();
  await expectAccessible(page);
});

test('an address replays its deal, a reload resumes, and restart and a new game ask first', async ({ page }) => {
  const start = dealt('forty-and-eight', '12345');
  const table = new TablePage(page);
  await table.prefer({ autoplay: 'off' });
  await table.goto('/?12345');
  await table.expectShows(start);
  await table.move('draw');
  await page.reload();
  await table.expectShows(after(start, 'draw'));
  await table.button('Restart').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Restart' }).click();
  await table.expectShows(start);

  await table.button('New game').click();
  await page.getByRole('dialog').getByRole('button', { name: 'New game' }).click();
  await expect(page).not.toHaveURL(/\?12345$/);
  await table.expectShows(dealt('forty-and-eight', page.url().split('?')[1] ?? ''));
  const played = async () => (await (await page.request.get('/api/me/statistics')).json()).variants;
  await expect.poll(played).toMatchObject([{ played: 1, won: 0 }]);
});

test('a new game asks for the kind of deal chosen in the options', async ({ page }) => {
  const table = new TablePage(page);
  await table.prefer({ autoplay: 'off' });
  await table.goto('/?12345');
  const dealOfKind = async (kind: string) => {
    const before = page.url();
    await table.button('Options').click();
    await page.getByLabel('New deals').selectOption(kind);
    await page.keyboard.press('Escape');
    await table.button('New game').click();
    await expect(page).not.toHaveURL(before);
    await table.settled();
  };
  const ordered = page.waitForRequest(
    (request) => request.url().endsWith('/api/seeds') && !!request.postData()?.includes('easy'),
  );
  await dealOfKind('Winnable and easy');
  expect((await ordered).postDataJSON()).toMatchObject({ rules: VARIANTS['forty-and-eight'], difficulty: 'easy' });
  await dealOfKind('Any deal at all');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/^Forty and Eight #\d+$/);
});

test('an address that can’t be dealt says why', async ({ page }) => {
  await page.goto('/?99999999999999999999999');
  await expect(page.getByRole('alert')).toContainText(/deal number .* is too large/);
  await page.goto('/?-5');
  await expect(page.getByRole('alert')).toContainText('“-5” is not a deal number');
  await page.goto('/?5&variant=klondike');
  await expect(page.getByRole('alert')).toContainText('“klondike”. Choose from Forty and Eight,');
  await expectAccessible(page);
});

test('a layout waits for the next deal, travels in the address, and persists until Reset', async ({
  page,
  visitor,
}) => {
  const table = new TablePage(page);
  await table.prefer({ autoplay: 'off' });
  await table.goto('/?12345');
  await table.button('Options').click();
  await page.getByLabel('Variant').selectOption('Custom');
  await page.getByLabel(/^Decks/).selectOption('1');
  await page.getByLabel('Columns').selectOption('11');
  await expect(page.getByRole('alert')).toContainText('11 columns of 5 need 55 cards, and 1 deck has only 52');
  await page.getByLabel('Rows').selectOption('3');
  await expect(page.getByText('These rules start with the next deal')).toBeVisible();
  await expectAccessible(page);
  await page.reload();
  await table.expectShows(dealt('forty-and-eight', '12345'));

  await table.button('New game').click();
  await expect(page).toHaveURL(/decks=1&columns=11&rows=3/);
  const board = await table.board();
  expect(board.tableau.map((column) => column.length)).toEqual(Array(11).fill(3));
  const friend = new TablePage(await visitor());
  await friend.prefer({ autoplay: 'off' });
  await friend.goto(page.url());
  expect(await friend.board()).toEqual(board);

  await table.button('Options').click();
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(page.getByLabel('Autoplay')).toHaveValue('usual');
  await page.getByRole('button', { name: 'Deal now' }).click();
  await expect(page).toHaveURL(/\/\?\d+$/);
});

test('other rules apply as the options close, if the moves so far stay legal', async ({ page }) => {
  const [start, move] = find((position, legal) => {
    const loose = legalMoves({ ...VARIANTS['forty-and-eight'], build: 'any' }, position);
    return loose.find((each) => !legal.includes(each));
  });
  const table = new TablePage(page);
  await table.open(start);
  await table.button('Options').click();
  await page.getByLabel('Variant').selectOption('Custom');
  await page.getByLabel('Build down by').selectOption('Any suit');
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page).toHaveURL(/build=any/);
  await table.move(move);
  await table.expectShows(after(start, move));

  await table.button('Options').click();
  await page.getByLabel('Build down by').selectOption('suit');
  await expect(page.getByText(/^You have put the \w+ of \w+ on the .* start with the next deal/)).toBeVisible();
  await page.getByRole('button', { name: 'Done' }).click();
  await page.reload();
  await table.expectShows(after(start, move));
  await expect(page).toHaveURL(/build=any/);
});

test('a hint lights a legal move, and the solver says whether the game can still be won', async ({ page }) => {
  const rules = VARIANTS['forty-and-eight'];
  const [won, legal] = find((position, legal) => finishingMoves(position) && legal);
  const table = new TablePage(page);
  await table.open(won);
  await table.button('Hint').click();
  await expect(page.locator('[aria-live]').getByText(/^Hint: Move the .+\. (It|The) .+\.$/)).toBeVisible();
  await expect(page.locator('.light').first()).toBeAttached();
  expect(legal).toContain(await page.locator('.light').evaluateAll((all) => all.map((l) => l.dataset.on).join('-')));
  const question = page.waitForRequest('/api/solo/outlook');
  await table.choose('Can I still win?');
  expect((await question).postDataJSON()).toEqual({ record: recordText(rules, won.seed, won.moves) });
  await expect(page.getByText('Yes, this game can still be won')).toBeVisible();
  await table.button('Hint').click();
  await expect(page.getByText(/^Hint: Move the/)).toBeVisible();
  await page.keyboard.press('q');
  await page.getByRole('dialog').getByRole('button', { name: 'Finish with' }).click();
  await expect(page.getByText(/ · 2 hints$/)).toBeVisible();

  const [lost] = find((position) => position.stock.length === 0 && isStuck(rules, position));
  await table.open(lost);
  await table.choose('Can I still win?');
  await expect(page.getByText('No win found')).toBeVisible();
  await page.context().setOffline(true);
  await table.button('Hint').click();
  await expect(page.getByText('Hints need a signal')).toBeVisible();
  await table.choose('Can I still win?');
  await expect(page.getByText('The solver needs a signal')).toBeVisible();
});

test('a second tab takes the game, and the first offers to play here', async ({ page, context }) => {
  const start = dealt('forty-and-eight', '7');
  const [first, second] = [new TablePage(page), new TablePage(await context.newPage())];
  await first.open(start);
  await second.goto('/?7');
  await second.move('draw');
  await second.expectShows(after(start, 'draw'));
  await page.getByRole('button', { name: 'Play here' }).click();
  await first.expectShows(after(start, 'draw'));
  await expect(second.page.getByRole('button', { name: 'Play here' })).toBeVisible();

  await test.step('New game in the tab that gave way leaves the game to the other', async () => {
    await second.button('New game').click();
    await expect(second.page).not.toHaveURL(/\?7$/);
    await first.move('draw');
    await page.goto('/?seed=7');
    await first.expectShows(after(start, 'draw', 'draw'));
  });

  await test.step('New game in the tab that has the game asks first, and the other shows how it ended', async () => {
    await second.goto('/?7');
    await second.button('New game').click();
    const learnt = page.waitForResponse((answer) => answer.url().endsWith('/api/me') && answer.ok());
    await second.page.getByRole('dialog').getByRole('button', { name: 'New game' }).click();
    await (await learnt).finished();
    await expect(page.getByRole('heading', { name: /of 104 home/ })).toBeVisible();
    await first.expectGames([{ kind: 'solo' }]);
  });

  await test.step('that game made the newcomer a guest, which doesn’t interrupt the other tab', async () => {
    await page
      .getByRole('region', { name: /of 104 home/ })
      .getByRole('button', { name: 'Same deal again' })
      .click();
    await first.expectShows(start);
  });
});

test('a game that an earlier release left in a room resumes, and counts once the next is dealt', async ({ page }) => {
  const start = after(dealt('forty-and-eight', '7'), 'draw');
  const table = new TablePage(page);
  const { code, watchCode } = await table.openRoom(start);
  // That release also left a move that it hadn't sent, and one for a room that has expired since.
  await page.goto('/healthz');
  const unsent = JSON.stringify({ race: 1, after: 1, turns: [{ moves: ['draw'], drawn: [] }] });
  for (const key of [code, 'ZZZZZZ']) {
    await page.evaluate(([key, text]) => localStorage.setItem(`fortyrace.unsent.${key}`, text), [key, unsent] as const);
  }
  await table.goto('/?play');
  await table.expectShows(after(start, 'draw'));
  await table.button('Hint').click();
  await expect(page.getByText(/^Hint: /)).toBeVisible();
  await table.button('New game').click();
  await page.getByRole('dialog').getByRole('button', { name: 'New game' }).click();
  await table.expectGames([{ code: watchCode }]);
  await expect(table.button('Pause')).toBeVisible();
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).not.toMatch(/\.(solo|unsent)\b/);
});
