import { expect } from '../fixtures';
import {
  accept,
  button,
  end,
  heading,
  host,
  laneOf,
  lanes,
  link,
  play,
  resign,
  seatOf,
  standings,
  start,
  test,
  won,
} from './steps';

test('level players have one order on every screen, and the race says how it ended', async ({ page: ann, visitor }) => {
  const { code } = await host(ann, 'Ann');
  const bo = await accept(await visitor(), `/r/${code}`, 'Bo');
  await start(ann, bo);
  await expect(lanes(ann)).toHaveText([/^–Ann/, /^–Bo/]);
  await play(bo, won.moves.slice(0, 5));
  await expect(laneOf(ann, 'Bo')).toContainText('4 home');
  await play(ann, won.moves.slice(0, 5));
  await expect(ann.getByText('you need another card')).toBeVisible();
  await expect(bo.getByText('You lead')).toBeVisible();
  await expect(bo.getByText('you need another card')).toBeHidden();

  const order = [/^1Bo.*4 home/, /^2Ann.*4 home/];
  const fan = await visitor();
  for (const view of ['overlay', 'watch']) {
    await fan.goto(`/r/${code}/${view}`);
    await expect(lanes(fan)).toHaveText(order);
  }
  await ann.reload();
  await expect(lanes(ann)).toHaveText(order);
  await resign(bo);
  await expect(lanes(bo)).toHaveText(order);

  await ann.setViewportSize({ width: 360, height: 640 });
  await button(ann, /^2nd.*Need 1 more card/).click();
  await end(ann);
  await expect(heading(fan)).toHaveText('Bo wins');
  await expect(fan.getByText('reached before Ann. The host ended the race.')).toBeVisible();
  await expect(standings(fan)).toHaveText([/^1BoResigned/, /^2AnnEnded by host/]);
});

test('someone removed is shown as that, and nobody wins with nothing home', async ({ page: ann, visitor }) => {
  const { code } = await host(ann, 'Ann');
  const bo = await accept(await visitor(), `/r/${code}`, 'Bo');
  await start(ann, bo);
  await button(ann, 'Room').click();
  await button(ann, 'Manage Bo').click();
  await button(ann, 'Remove from the room').click();
  await expect(seatOf(ann, 'Bo')).toHaveText('BoRemoved');
  await button(ann, 'Close').click();
  await expect(laneOf(ann, 'Bo')).toContainText('Removed');
  await bo.reload();
  await expect(bo.getByRole('alert')).toContainText('The host removed you');
  await expect(button(bo, 'Try again')).toBeHidden();
  await link(bo, 'Watch').click();
  await expect(bo.getByText('you can only watch')).toBeVisible();
  await expect(button(ann, /^React with/).first()).toBeVisible();
  await expect(button(bo, /^React with/)).toHaveCount(0);
  await end(ann);
  await expect(heading(ann)).toHaveText('No winner');
  await expect(standings(ann)).toHaveText([/^–AnnEnded by host/, /^–BoRemoved/]);
  await expect(ann.getByLabel('Link to these results')).toBeVisible();
  await expect(ann.getByLabel('Race my ghost')).toBeHidden();
});
