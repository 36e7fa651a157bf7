import { expect } from '../fixtures';
import { TablePage } from '../table/table';
import {
  accept,
  button,
  heading,
  host,
  inMotion,
  laneOf,
  play,
  playByHand,
  resign,
  seatOf,
  standings,
  start,
  table,
  test,
  won,
} from './steps';

/** A race from end to end, which each store has to carry. The winner's middle game goes by mouse, or by a socket. */
export function testRaces(middleGame: 'mouse' | 'socket'): void {
  test('two friends race a deal to the end, and they and a spectator see the same standings', async ({
    page: ann,
    visitor,
  }) => {
    test.slow();
    await playByHand(ann);
    await ann.goto('/');
    await button(ann, 'Race friends').click();
    await button(ann, 'Rename').click();
    await ann.getByLabel('Your name', { exact: true }).fill('Ann');
    await ann.keyboard.press('Enter');
    await ann.getByText('More settings').click();
    await ann.getByLabel('Deal number').fill(won.seed);
    await ann.keyboard.press('Enter');
    const invitation = await ann.getByLabel('Invite link').inputValue();
    const bo = await accept(await visitor(), invitation, 'Bo');
    const fan = await visitor({ viewport: { width: 360, height: 640 } });
    await fan.goto(`${invitation}/watch`);
    await expect(seatOf(fan, 'Bo')).toBeVisible();
    await expect(bo.getByText(`Known deal #${won.seed}`, { exact: true })).toBeVisible();

    await start(ann, bo);
    await play(bo, won.moves.slice(0, 2));
    for (const page of [ann, fan]) await expect(laneOf(page, 'Bo')).toContainText('2 home');
    await expect(fan.getByRole('figure', { name: 'Bo’s board' }).locator('[data-in^=f]')).toHaveCount(2);
    await expect(ann.getByText('Bo leads')).toBeVisible();
    await play(ann, won.moves.slice(0, 3));
    await expect(bo.getByText('Ann took the lead')).toBeVisible();
    if (middleGame === 'mouse') {
      await play(ann, won.moves.slice(3, -3));
    } else {
      const code = invitation.slice(invitation.lastIndexOf('/') + 1);
      await new TablePage(ann).playAhead(code, won.moves.slice(3, -3));
      await ann.reload();
    }
    await play(ann, won.moves.slice(-3));
    for (const page of [bo, fan]) await expect(page.getByText('Ann has won')).toBeVisible();
    await expect(laneOf(bo, 'Ann')).toContainText('Cleared');
    await resign(bo);

    for (const page of [ann, bo, fan])
      await expect(standings(page)).toHaveText([/^1AnnCleared104\d/, /^2BoResigned\d/]);
    const shown = await standings(ann).allTextContents();
    for (const page of [bo, fan]) expect(await standings(page).allTextContents()).toEqual(shown);
    await expect(heading(ann)).toHaveText('You win!');
    await expect(heading(fan)).toHaveText('Ann wins');
  });

  test('after kill -9 every acknowledged move is there, the clock ran on, and the pages come back by themselves', async ({
    page: ann,
    visitor,
    server,
  }) => {
    const { code } = await host(ann, 'Ann');
    const bo = await accept(await visitor(), `/r/${code}`, 'Bo');
    const fan = await visitor({ ...inMotion, serviceWorkers: 'allow' });
    await fan.goto(`/r/${code}/watch`);
    await start(ann, bo);
    await play(ann, won.moves.slice(0, 5));
    await expect(laneOf(bo, 'Ann')).toContainText('4 home');
    const stored = async () => (await ann.request.get(`/api/rooms/${code}`)).json();
    const { dealAt, endsAt } = await stored();
    const clock = ann.locator('.play-status').getByRole('timer');
    const before = await clock.innerText();

    // With Ann away until the check, only the store can have brought her moves back.
    await ann.context().setOffline(true);
    let handshakes = 0;
    let probes = 0;
    fan.on('websocket', () => handshakes++);
    fan.on('requestfailed', (request) => request.url().includes('/ws/') && probes++);
    await server.kill();
    await expect(fan.getByText('Reconnecting…')).toBeVisible();
    await expect(bo.getByText('Offline ·')).toBeVisible();
    await play(bo, won.moves.slice(0, 1));
    await expect(clock).not.toHaveText(before);
    // Firefox would punish each failed handshake with a longer wait.
    await expect.poll(() => probes).toBeGreaterThan(1);
    expect(handshakes).toBe(1);
    await server.restart();
    const restored = await (await fan.request.get(`/api/rooms/${code}`)).json();
    expect(restored).toMatchObject({ dealAt, endsAt, players: [{ home: 4 }, {}] });
    await ann.context().setOffline(false);

    await expect(laneOf(ann, 'Bo')).toContainText('1 home');
    await play(ann, won.moves.slice(5, 24));
    for (const page of [bo, fan]) await expect(laneOf(page, 'Ann')).toContainText('6 home');
    await expect(fan.getByRole('figure', { name: 'Ann’s board' }).locator('[data-pile=stock]')).toContainText(
      await table(ann).locator('[data-pile=stock] b').innerText(),
    );
  });
}
