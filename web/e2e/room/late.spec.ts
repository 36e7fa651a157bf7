import { expect } from '../fixtures';
import { FlakyNetwork } from '../table/flakyNetwork';
import { TablePage } from '../table/table';
import { accept, button, end, host, laneOf, play, standings, start, test, won } from './steps';

test('moves kept offline when the race ends are reported, and carried on from, even after a reload', async ({
  page: ann,
  visitor,
}) => {
  const { code } = await host(ann, 'Ann');
  const bo = await visitor();
  const network = await FlakyNetwork.to(bo);
  await accept(bo, `/r/${code}`, 'Bo');
  await start(ann, bo);
  await play(ann, won.moves.slice(0, 1));
  await expect(laneOf(bo, 'Ann')).toContainText('1 home');
  await play(bo, won.moves.slice(0, 1));
  await expect(bo.getByText('you need another card')).toBeVisible();
  await network.cut();
  await play(bo, won.moves.slice(1, 5));
  await expect(bo.getByText('Offline · 4 moves kept')).toBeVisible();
  await expect(bo.getByText('you need another card')).toBeHidden();
  const board = await new TablePage(bo).board();
  await end(ann);
  await expect(standings(ann)).toHaveCount(2);
  const result = await standings(ann).allTextContents();

  network.mend();
  await expect(bo.getByText('Your last 4 moves didn’t reach the server in time')).toBeVisible();
  await bo.reload();
  await expect(bo.getByText('Your last 4 moves didn’t reach the server in time')).toBeVisible();
  await button(bo, 'Carry on').click();
  await expect(bo.locator('.play-home')).toContainText('4/104');
  await bo.waitForFunction(() => Object.keys(localStorage).filter((key) => key.includes('unsent')).length === 1);
  await bo.reload();
  expect(await new TablePage(bo).board()).toEqual(board);
  await ann.reload();
  await expect(standings(ann)).toHaveText(result);
});
