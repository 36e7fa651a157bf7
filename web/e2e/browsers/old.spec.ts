// Chromium stands in for old browsers here, with what they lack taken away.
import { expect, test } from '../fixtures';
import { difference, pixels } from '../table/pixels';
import { after, dealt } from '../table/situations';
import { PHONE, TablePage } from '../table/table';

function becomeSafari15(): void {
  Reflect.deleteProperty(window, 'OffscreenCanvas');
  Reflect.deleteProperty(AbortSignal, 'timeout');
  Reflect.deleteProperty(CanvasRenderingContext2D.prototype, 'roundRect');
  for (const name of ['toSorted', 'toReversed', 'toSpliced', 'with']) Reflect.deleteProperty(Array.prototype, name);
}

test('without OffscreenCanvas, the table plays and looks the same', async ({ visitor }) => {
  const page = await visitor(PHONE);
  const table = new TablePage(page, 'touch');
  const start = dealt('forty-and-eight', '83');
  const end = after(start, 't2-f', 'draw');
  const screen = { x: 0, y: 40, width: 360, height: 540 };
  await page.addInitScript(`if (!sessionStorage.modern) (${becomeSafari15})()`);
  await table.open(start);
  for (const move of end.moves) await table.move(move);
  await table.expectShows(end);
  const old = await pixels(page, screen);
  await page.evaluate(() => sessionStorage.setItem('modern', 'yes'));
  await page.reload();
  await table.expectShows(end);
  expect(difference(old, await pixels(page, screen))).toBe(0);
});

test('a browser that is too old is told what it needs, and takes no seat and no attempt', async ({ page }) => {
  const { code } = await new TablePage(page).createRoom({});
  await page.addInitScript(() => Reflect.deleteProperty(window, 'HTMLDialogElement'));
  const calls: string[] = [];
  page.on('request', (request) => request.url().includes('/api/') && calls.push(request.url()));
  page.on('websocket', (socket) => calls.push(socket.url()));
  for (const address of ['/daily', '/?play', `/r/${code}`]) {
    await page.goto(address);
    await expect(page.getByRole('alert')).toContainText(/needs at least Safari [\d.]+, Chrome \d+ or Firefox \d+/);
    await expect(page.getByRole('button')).toHaveCount(0);
  }
  expect(calls).toEqual([]);
});
