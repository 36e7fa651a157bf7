import { automaticMove } from '../../src/rules/autoplay';
import { expect, expectAccessible, test } from '../fixtures';
import { after, dealt, VARIANTS } from './situations';
import { PHONE, TablePage } from './table';

test('Pause hides the cards and stops the clock, even through a reload, and the result has the clock’s time', async ({
  page,
}) => {
  const start = dealt('forty-and-eight', '1');
  const table = new TablePage(page);
  await page.clock.install();
  await table.open(start, { reducedMotion: true });
  await table.move('draw');
  await page.clock.runFor(60_000);
  await page.keyboard.press('p');
  await expect(page.getByRole('dialog', { name: 'Paused' })).toContainText(/The clock stands at 1:\d\d/);
  await expect(page.locator('.play-table > .board')).toBeHidden();
  await expect(page.locator('.play-table :is(canvas, .card):visible')).toHaveCount(0);
  await page.keyboard.press('d');
  await page.clock.runFor(60_000);
  await page.reload();
  await expect(page.getByRole('dialog', { name: 'Paused' })).toContainText(/The clock stands at 1:\d\d/);
  await expectAccessible(page);
  await page.keyboard.press('p');
  await expect(page.getByRole('dialog')).toBeHidden();
  await table.expectShows(after(start, 'draw'));

  await page.keyboard.press('q');
  await page.getByRole('dialog').getByRole('button', { name: 'Finish with' }).click();
  const result = page.getByText(/^1:\d\d · \d+ moves?$/);
  await expect(page.getByRole('timer')).toHaveText((await result.innerText()).slice(0, 4));
});

test('autoplay acts once it is turned on, and its moves alone make no lost game', async ({ page }) => {
  const start = dealt('forty-and-eight', '18');
  const table = new TablePage(page);
  expect(automaticMove(VARIANTS['forty-and-eight'], start.position, 'eager', new Set())).toBeDefined();
  await table.open(start, { deals: 'random' });
  await table.button('Options').click();
  await page.getByLabel('Autoplay').selectOption('eager');
  await page.keyboard.press('Escape');
  await expect(page.locator('.play-home b')).not.toHaveText('0');
  await table.button('New game').click();
  await expect(page).not.toHaveURL(/\?18$/);

  await table.open(after(dealt('lower-48', '1'), 'draw'));
  await table.button('New game').click();
  await page.getByRole('dialog').getByRole('button', { name: 'New game' }).click();
  await table.expectGames([{ variant: 'lower-48' }]);
});

test('the options say when their rules aren’t the table’s, and rules that were only passed by change nothing', async ({
  page,
}) => {
  const table = new TablePage(page);
  await table.prefer({ rules: VARIANTS['lower-48'] });
  await table.goto('/?777');
  await table.button('Options').click();
  const notice = page.getByRole('dialog').getByRole('status');
  await expect(notice).toContainText('This game is Forty and Eight. These rules start with the next deal.');
  await page.getByLabel('Variant').selectOption('forty-and-eight-one-pass');
  await expect(notice).toContainText('It takes these rules when you close the options.');
  await page.getByLabel('Variant').selectOption('lower-48');
  await page.getByRole('button', { name: 'Done' }).click();
  await table.button('Options').click();
  await expect(page).toHaveURL(/\?777$/);
  await page.getByRole('button', { name: 'Use in this game' }).click();
  await expect(page).toHaveURL(/\?777&variant=lower-48$/);
  await expect(notice).toBeHidden();
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(notice).toContainText('This game is Lower 48.');
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(page).toHaveURL(/\?777$/);
});

test('Play alone deals the game that the home page shows, which keeps custom rules on offer', async ({ page }) => {
  const table = new TablePage(page);
  const game = page.getByRole('combobox', { name: 'Game' });
  const playAlone = page.getByRole('main').getByRole('link', { name: 'Play alone' });
  await table.open(after(dealt('forty-thieves-4', '5'), 'draw'), { deals: 'random' });
  await page.getByRole('link', { name: 'Fortyrace home page' }).click();
  await expect(game).toHaveValue('forty-and-eight');
  await playAlone.click();
  await expect(page).toHaveURL(/\/\?\d+$/);

  await table.goto('/?play&decks=1&columns=9&rows=2&passes=3');
  await page.getByRole('link', { name: 'Fortyrace home page' }).click();
  await game.selectOption('Forty-Nine');
  await game.selectOption('Your custom rules');
  await playAlone.click();
  await expect(page).toHaveURL(/decks=1&columns=9&rows=2&passes=3/);
});

test('with cookies and storage blocked, play goes on and the player is told', async ({ visitor }) => {
  const page = await visitor(PHONE);
  const start = dealt('forty-and-eight', '1');
  const table = new TablePage(page, 'touch');
  await (await page.context().newCDPSession(page)).send('Emulation.setDocumentCookieDisabled', { disabled: true });
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    }),
  );
  await table.goto('/?1');
  await expect(page.getByText('This game isn’t being saved')).toBeVisible();
  await table.move('draw');
  await expect(table.pile('stock')).toHaveAccessibleName(new RegExp(`${start.position.stock.length - 1} left`));
  const board = await table.board();
  await page.getByRole('link', { name: 'Fortyrace home page' }).click();
  await page.getByRole('main').getByRole('link', { name: 'Play alone' }).click();
  expect(await table.board()).toEqual(board);
  await table.choose('Finish');
  await page.getByRole('dialog').getByRole('button', { name: 'Finish with' }).click();
  await expect(page.getByText('Allow cookies for this site')).toBeVisible();
});
