import type { Page } from '@playwright/test';
import { expect, expectAccessible } from '../fixtures';
import {
  accept,
  button,
  heading,
  host,
  laneOf,
  link,
  play,
  resign,
  seatOf,
  standings,
  start,
  table,
  test,
  won,
} from './steps';

const series = (page: Page) => page.getByRole('table', { name: 'Series' }).locator('tbody tr');

test('an evening: four players and a spectator through three races', async ({ page: ann, visitor, context }) => {
  test.slow();
  const { code, watchCode } = await host(ann, 'Ann', { format: 'first-to', target: 3 });
  const room = `/r/${code}`;
  const bo = await accept(await visitor(), room, 'Bo');
  const cy = await accept(await visitor(), room, 'Cy');
  const di = await accept(await visitor(), room, 'Di');
  const fan = await visitor();
  await fan.goto(`/r/${watchCode}/watch`);
  const getThere = async (page: Page) => {
    await play(page, won.moves.slice(0, 3));
    await expect(laneOf(fan, (await page.locator('.lane.you .racer-name').textContent()) ?? '')).toContainText(
      'Got there',
    );
  };

  await test.step('race 1, with a reload', async () => {
    await start(ann, bo, cy, di);
    await play(bo, won.moves.slice(0, 2));
    await expect(laneOf(fan, 'Bo')).toContainText('2 home');
    await bo.reload();
    await play(bo, won.moves.slice(2, 3));
    await expect(laneOf(fan, 'Bo')).toContainText('Got there');
    for (const page of [ann, cy]) await getThere(page);
    await expect(bo.getByText('You finished with 3 cards home. 1 still playing.')).toBeVisible();
    await expect(bo.getByRole('figure', { name: 'Di’s board' })).toBeVisible();
    await play(di, won.moves.slice(0, 3));
    await expect(standings(fan)).toHaveText([/^1Bo/, /^2Ann/, /^3Cy/, /^4Di/]);
  });

  await test.step('ten rematch requests at once make one race, with the same host', async () => {
    const buttons = await Promise.all([ann, bo, cy, di].map((page) => button(page, 'Same deal again').elementHandle()));
    const clicks = [2, 3, 3, 2];
    await Promise.all(
      buttons.map((each, i) =>
        each?.evaluate((element: HTMLElement, times = 0) => {
          for (let n = 0; n < times; n++) element.click();
        }, clicks[i]),
      ),
    );
    for (const page of [ann, bo, cy, di]) await expect(table(page)).toBeVisible();
    await expect(fan.getByRole('heading', { name: 'Race 2' })).toBeVisible();
    await expect(button(ann, 'End race')).toBeVisible();
  });

  const tab = await context.newPage();
  await test.step('race 2, with a second tab', async () => {
    await play(ann, won.moves.slice(0, 1));
    await expect(laneOf(fan, 'Ann')).toContainText('1 home');
    await tab.goto(room);
    await expect(button(ann, 'Play here')).toBeVisible();
    await play(tab, won.moves.slice(1, 3));
    await expect(laneOf(fan, 'Ann')).toContainText('Got there');
    await getThere(di);
    await play(cy, won.moves.slice(0, 1));
    await expect(laneOf(fan, 'Cy')).toContainText('1 home');
    await button(tab, 'End race').click();
    await button(tab, 'End it for everyone').click();
    await expect(standings(fan)).toHaveText([/^1Ann/, /^2Di/, /^3Cy/, /^4Bo/]);
    await expect(series(fan)).toHaveText(['Ann15', 'Bo13', 'Cy02', 'Di02']);
  });

  await test.step('the host leaves, and the next one runs race 3 on a secret deal', async () => {
    await button(cy, 'Rematch').click();
    await button(tab, 'Leave the room').click();
    await expect(tab.getByRole('dialog')).toContainText('your series score is kept');
    await button(tab, 'Leave').click();
    await expect(tab).toHaveURL('/');
    await expect(seatOf(fan, 'Bo')).toContainText('Host');
    await expect(seatOf(fan, 'Cy')).toContainText('Ready');
    await expect(standings(di).first()).toContainText('Ann');
    await expectAccessible(di);
    await button(di, 'Ready').click();
    await expect(bo.getByText('2 of 2 ready. Start when you like.')).toBeVisible();
    await button(bo, 'Start the race').click();
    await expect(table(bo)).toBeVisible();
    await expect(fan).not.toHaveTitle(/#\d/);
    for (const page of [bo, cy, di]) await resign(page);
    await expect(standings(fan)).toHaveCount(3);
    await expect(fan).toHaveTitle(/#\d+/);
    await expect(fan.getByText('Fair deal, checked by your browser')).toBeVisible();
  });

  await test.step('the first race is still there to read, and the spectator never saw the room’s code', async () => {
    expect(await fan.content()).not.toContain(code);
    const [first] = await Promise.all([fan.waitForEvent('popup'), link(fan, 'Race 1').click()]);
    await expect(heading(first)).toContainText('race 1');
    await expect(standings(first)).toHaveText([/^1Bo/, /^2Ann/, /^3Cy/, /^4Di/]);
  });
});
