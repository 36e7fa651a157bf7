import type { Page } from '@playwright/test';
import { expect, expectAccessible } from '../fixtures';
import { accept, button, heading, host, laneOf, play, seatOf, standings, start, table, test, won } from './steps';

/** Stands between a page and its server: `dead` swallows the open sockets' frames, and `build` poses as an upgrade. */
async function tapSockets(page: Page) {
  const tap = { opened: 0, dead: 0, build: '', hangUp: () => {} };
  await page.routeWebSocket(/\/ws\//, (socket) => {
    const number = ++tap.opened;
    const server = socket.connectToServer();
    tap.hangUp = () => void socket.close({ code: 1012 });
    socket.onMessage((frame) => number > tap.dead && server.send(frame));
    server.onMessage(
      (frame) =>
        number > tap.dead &&
        socket.send(tap.build ? String(frame).replace(/"build":"[0-9a-f]{16}"/, `"build":"${tap.build}"`) : frame),
    );
    // A dead socket lingers at the server, which never hears that the page gave up on it.
    socket.onClose(() => number > tap.dead && server.close());
  });
  return tap;
}

test('a phone that wakes with a dead socket still open at the server keeps its seat, board and moves', async ({
  page: ann,
  visitor,
}) => {
  const { code } = await host(ann, 'Ann');
  const phone = await visitor();
  const tap = await tapSockets(phone);
  await phone.clock.install();
  await accept(phone, `/r/${code}`, 'Bo');
  await start(ann, phone);
  await play(phone, won.moves.slice(0, 1));
  await expect(laneOf(ann, 'Bo')).toContainText('1 home');

  tap.dead = tap.opened;
  await play(phone, won.moves.slice(1, 2));
  await phone.clock.fastForward('10:00');
  await phone.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await phone.clock.fastForward('00:09');
  await expect(laneOf(ann, 'Bo')).toContainText('2 home');
  await play(phone, won.moves.slice(2, 3));
  await expect(laneOf(ann, 'Bo')).toContainText('3 home');
});

test('a second tab takes the seat; the first is told, does not fight back, and can take it again', async ({
  page: first,
  context,
}) => {
  let sockets = 0;
  first.on('websocket', () => sockets++);
  await context.clock.install();
  const { code } = await host(first, 'Ann');
  await start(first);
  const second = await context.newPage();
  await second.goto(`/r/${code}`);
  await expect(heading(first)).toHaveText('Playing somewhere else');
  await expectAccessible(first);

  await first.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await context.clock.fastForward('00:07');
  await play(second, won.moves.slice(0, 2));
  await expect(laneOf(second, 'Ann')).toContainText('2 home');
  expect(sockets).toBe(1);

  await button(first, 'Play here').click();
  await expect(button(second, 'Play here')).toBeVisible();
  await play(first, won.moves.slice(2, 3));
  await expect(laneOf(first, 'Ann')).toContainText('3 home');
});

test('resigning and leaving both ask first, and a reload in between resumes the game', async ({ page }) => {
  await host(page, 'Ann');
  await start(page);
  await play(page, won.moves.slice(0, 1));
  await button(page, /^Finish/).click();
  await button(page, 'Cancel').click();
  await button(page, 'Room').click();
  await button(page, 'Leave the room').click();
  await expect(page.getByText('You finish with 1 card home.')).toBeVisible();
  await button(page, 'Cancel').click();
  await page.reload();
  await play(page, won.moves.slice(1, 2));
  await expect(laneOf(page, 'Ann')).toContainText('2 home');
});

test('a latecomer joins a friendly race, and watches a strict one', async ({ page: ann, visitor }) => {
  const friendly = await host(ann, 'Ann');
  await start(ann);
  const bo = await accept(await visitor(), `/r/${friendly.code}`, 'Bo');
  await expect(table(bo)).toBeVisible();

  const strict = await host(ann, 'Ann', { preset: 'strict' });
  await start(ann);
  await bo.goto(`/r/${strict.code}`);
  await expect(bo.getByText('You play in the next one.')).toBeVisible();
  await expect(bo.getByRole('figure', { name: 'Ann’s board' })).toBeVisible();
});

test('a page left open across an upgrade reloads once, and only when its race is over', async ({ page }) => {
  const tap = await tapSockets(page);
  await host(page, 'Ann');
  await start(page);
  let loads = 0;
  page.on('load', () => loads++);
  tap.build = 'newer';
  tap.hangUp();
  await play(page, won.moves.slice(0, 1));
  await expect(laneOf(page, 'Ann')).toContainText('1 home');
  expect([tap.opened, loads]).toEqual([2, 0]);

  await button(page, 'End race').click();
  await button(page, 'End it for everyone').click();
  await expect.poll(() => tap.opened).toBe(3);
  await expect(standings(page)).toHaveCount(1);
  await page.getByLabel('Message').fill('Still here');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('log')).toContainText('Still here');
  expect(loads).toBe(1);
});

test('a browser whose guest the server has forgotten can take a seat again', async ({ page: ann, visitor, server }) => {
  const { code } = await host(ann, 'Ann');
  const bo = await visitor();
  await bo.request.post('/api/players', { data: { name: 'Bo' } });
  await bo.goto('/');
  await expect(bo.getByRole('link', { name: 'Bo', exact: true })).toBeVisible();
  await bo.context().clearCookies();
  await bo.getByLabel('Room code or link').fill(`${server.url}/r/${code}`);
  await button(bo, 'Join').click();
  await bo.getByLabel('Your name', { exact: true }).fill('Bo again');
  await bo.keyboard.press('Enter');
  await expect(seatOf(ann, 'Bo again')).toBeVisible();
});

test('the server’s idle warning is shown with the time that is left', async ({ page }) => {
  // The real one takes minutes to come, so it is written into the room's frames here.
  await page.routeWebSocket(/\/ws\//, (socket) => {
    const warned = () => `"idleUntil":${Date.now() + 170_000},"online":true`;
    socket.connectToServer().onMessage((frame) => socket.send(String(frame).replace('"online":true', warned)));
  });
  await host(page, 'Ann', { preset: 'strict' });
  await start(page);
  await expect(page.getByText('Still there?')).toContainText(/in [12]:\d\d/);
});
