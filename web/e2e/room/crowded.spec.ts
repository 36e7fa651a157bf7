import { expect } from '../fixtures';
import { gather, names } from '../stage/crowd';
import { button, standings, test, won } from './steps';

test('the lobby after a crowded race folds its tables to the leaders and me', async ({ page, server }) => {
  const { room, host, racers } = await gather(server.url, ['Ann', ...names(11)], '/api/rooms', { seed: won.seed });
  host.send({ type: 'start' });
  await Promise.all(racers.slice(1).map((racer) => racer.score()));
  host.send({ type: 'end' });
  await host.reach('finished');
  host.send({ type: 'rematch', lobby: true });
  await host.reach('lobby');
  await page.context().addCookies([{ name: 'fortyrace', value: `${host.guest.token}`, url: server.url }]);
  await page.goto(`/r/${room.code}`);
  const series = page.getByRole('table', { name: 'Series' }).locator('tbody tr');
  for (const rows of [standings(page), series]) await expect(rows).toHaveCount(9);
  await expect(standings(page).last()).toHaveText(/^12Ann/);
  await expect(series.last()).toContainText(/Ann\s*12th place/);
  for (const rows of [standings(page), series]) {
    await button(page, 'Show all 12').first().click();
    await expect(rows).toHaveCount(12);
  }
  for (const racer of racers) racer.close();
});
