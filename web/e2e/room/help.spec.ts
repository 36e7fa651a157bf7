import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Room } from '../../src/protocol';
import { expect } from '../fixtures';
import { button, host, laneOf, play, playByHand, resign, seatOf, standings, start, table, test, won } from './steps';

test('the button counts hints down, a position that had one is free, and the results say how many', async ({
  page,
}) => {
  await host(page, 'Ann', { hintsEach: 1 });
  await start(page);
  const advice = page.locator('.play-notice');
  await button(page, 'Hint (1 left)').click();
  await expect(advice).toContainText(/Hint: .+\. (It|The|Nothing) .+\./);
  await expect(button(page, 'Hint (0 left)')).toBeVisible();

  await play(page, won.moves.slice(0, 1));
  await button(page, 'Hint (0 left)').click();
  await expect(advice).toContainText('You have no hints left');
  await button(page, 'Undo').click();
  await button(page, 'Hint (0 left)').click();
  await expect(advice).toContainText('Hint:');
  await resign(page);
  await expect(standings(page)).toContainText('1 of 1 hint');
});

test('one tap deals a race against a labelled bot, with three hints, and as an endgame if that is chosen', async ({
  page,
}) => {
  await playByHand(page);
  for (const home of [0, 52]) {
    await page.goto('/');
    await page.getByLabel(/^Endgame/).setChecked(home > 0);
    await button(page, 'Race a bot').click();
    await expect(table(page)).toBeVisible();
    await expect(page.locator('.play-home')).toContainText(`${home}/104`);
    await expect(laneOf(page, 'Easy bot').getByText('bot', { exact: true })).toBeVisible();
    await expect(button(page, 'Hint (3 left)')).toBeVisible();
  }
  await resign(page);
  await expect(page.getByText(/started with 52 home/)).toHaveText(['Everyone started with 52 home.']);
});

test('the starter bot races as a labelled program, by legal moves to its end', async ({ page, server }) => {
  const { code } = await host(page, 'Ann', { preset: 'strict' });
  const file = join(import.meta.dirname, '../../../examples/bot-js/bot.mjs');
  const bot = promisify(execFile)(process.execPath, ['--experimental-websocket', file, `${server.url}/r/${code}`]);
  try {
    await expect(seatOf(page, 'Starter bot').getByText('program', { exact: true })).toBeVisible();
    await start(page);
    await expect(laneOf(page, 'Starter bot')).toContainText(/program.*Resigned/);
    await resign(page);
    const { stdout } = await bot;
    const room = (await (await page.request.get(`/api/rooms/${code}`)).json()) as Room;
    const [first] = room.standings ?? [];
    expect(first).toMatchObject({ name: 'Starter bot', program: true });
    expect(first?.bot).toBeUndefined();
    expect(stdout).toContain(`1. Starter bot: ${first?.home} home`);
    const record = await page.request.get(`/api/rooms/${code}/races/1/records/${first?.player}`);
    expect(await record.text()).toMatch(/redeal.*-f/s);
    await expect(standings(page).first()).toContainText('Starter botprogram');
  } finally {
    bot.child.kill();
  }
});
