import { ends } from '../../src/rules/move';
import { expect, expectAccessible, test } from '../fixtures';
import { FlakyNetwork } from './flakyNetwork';
import { after, columnToColumn, find } from './situations';
import { TablePage } from './table';

const [start, build] = find((position, legal) => position.stock.length > 9 && columnToColumn(legal));

test('with 300 ms of latency, fast drawing on a secret deal loses no click and buries no ace', async ({ page }) => {
  const network = await FlakyNetwork.to(page);
  const table = new TablePage(page);
  await table.prefer({});
  // With one card to a column, most of the sixteen aces are in the stock.
  await table.race({
    variant: 'custom',
    rules: { decks: 4, columns: 4, rows: 1, passes: 1, build: 'suit', takeback: false },
  });
  network.latencyMs = 300;
  await table.tap('stock', 1, 24);
  await expect(table.pile('stock')).toHaveAccessibleName(/180 left/);
  await expect(page.locator('.card[data-card=""]')).toHaveCount(0);
  const board = await table.board();
  expect(board.waste.filter((card) => card[0] === 'A')).toEqual([]);
  network.latencyMs = 0;
  await page.reload();
  expect(await table.board()).toEqual(board);
});

test('on a secret deal only a new card’s face waits for the server', async ({ page }) => {
  const network = await FlakyNetwork.to(page);
  const table = new TablePage(page);
  await table.prefer({ autoplay: 'off' });
  await table.race({});
  await table.move('draw');
  await expect(table.pile('w')).toHaveAccessibleName(/ of /);
  const [seen] = (await table.board()).waste;

  network.stall();
  await table.undo();
  await table.tap('stock', 1, 4);
  expect((await table.board()).waste).toEqual([seen, '']);
  await expect(table.pile('stock')).toHaveAttribute('data-queued', '+2');
  network.mend();
  await expect.poll(async () => (await table.board()).waste.filter(Boolean).length).toBe(4);
});

test('offline, the page says so, keeps the moves through a reload, and sends them on return', async ({ page }) => {
  const network = await FlakyNetwork.to(page);
  const table = new TablePage(page);
  await table.openRoom(start);
  await network.cut();
  for (const move of [build, 'draw'] as const) await table.move(move);
  await expect(page.getByText('Offline · 2 moves kept')).toBeVisible();
  await table.expectShows(after(start, build, 'draw'));
  await expectAccessible(page);
  network.mend();
  await expect(page.getByText('Offline')).toBeHidden();

  await network.cut();
  await table.move('draw');
  await page.reload();
  network.mend();
  const end = after(start, build, 'draw', 'draw');
  await table.expectShows(end);
  await page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes('unsent')));
  await page.reload();
  await table.expectShows(end);
});

test('a move that the server refuses is taken back, and play goes on', async ({ page }) => {
  const network = await FlakyNetwork.to(page);
  const table = new TablePage(page);
  await table.openRoom(start);
  network.garble = (frame) => frame.replace(build, `f1-${ends(build)[1]}`);
  await table.move(build);
  await expect(page.getByText('A move was taken back')).toBeVisible();
  await table.expectShows(start);
  await table.move('draw');
  await page.reload();
  await table.expectShows(after(start, 'draw'));
});
