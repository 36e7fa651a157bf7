import { asMoves } from '../../src/rules/move';
import { expect, expectAccessible } from '../fixtures';
import { Racer } from '../stage/crowd';
import {
  accept,
  button,
  expectAccessibleInBothThemes,
  host,
  inMotion,
  laneOf,
  lanes,
  play,
  start,
  test,
  won,
} from './steps';

test('a spectator enlarges a board, follows the leader, and is told why a strict board is held', async ({
  page: ann,
  visitor,
}) => {
  const { code, watchCode } = await host(ann, 'Ann', { preset: 'strict' });
  const bo = await accept(await visitor(), `/r/${code}`, 'Bo');
  const fan = await visitor(inMotion);
  await fan.goto(`/r/${watchCode}`);
  await expect(fan).toHaveURL(`/r/${watchCode}/watch`);
  await start(ann, bo);
  const boards = fan.locator('.board-tile');
  await expect(boards).toHaveCount(2);
  await button(fan, 'Enlarge Bo’s board').click();
  await expect(boards).toHaveText([/^–Bo/]);

  await button(fan, 'Follow the leader').click();
  await play(bo, won.moves.slice(0, 1));
  await expect(boards).toHaveText([/^1stBo1 home/]);
  await play(ann, won.moves.slice(0, 6));
  await expect(boards).toHaveText([/^1stAnn4 home.*Waiting for \u2068Bo\u2069 to draw/s]);
  await expect(fan.getByText('A held board waits')).toBeVisible();
  await expect(boards.locator('[data-in=w]')).toHaveCount(0);
  await expectAccessibleInBothThemes(fan);
  await expectAccessible(ann);

  await play(bo, ['draw']);
  await expect(boards.locator('[data-in=w]')).toHaveCount(1);
  await expect(boards).toHaveText([/^1stAnn4 home/]);
  await expect(boards).not.toContainText('Waiting for');
  await expect(boards).toContainText('63 in stock Pass 1 of 2');
  await bo.close();
  await expect(laneOf(fan, 'Bo')).toContainText('Offline');
});

test('the overlay shows live standings on a transparent page, in either theme', async ({ page: ann, visitor }) => {
  await host(ann, 'Ann');
  await ann.getByText('Links for spectators').click();
  const stream = await visitor({ ...inMotion, colorScheme: 'dark' });
  await stream.goto(await ann.getByLabel('Overlay').inputValue());
  await expect(stream.getByText('Starting soon')).toBeVisible();
  await start(ann);
  await play(ann, won.moves.slice(0, 2));
  await expect(laneOf(stream, 'Ann')).toContainText('2 home');
  for (const element of ['html', 'body'])
    await expect(stream.locator(element)).toHaveCSS('background-color', 'rgba(0, 0, 0, 0)');
  await expect(stream.locator('html')).toHaveCSS('color-scheme', 'normal');
  await expectAccessible(stream);
});

test('with a hundred racers the track keeps the front and the reader in sight', async ({
  page: ann,
  visitor,
  server,
}) => {
  const { code } = await host(ann, 'Ann');
  const crowd: Racer[] = [];
  for (let i = 1; i < 100; i++) {
    const racer = await Racer.create(server.url, `Guest ${i}`);
    await racer.join(code);
    crowd.push(racer);
  }
  await start(ann);
  await Promise.all(crowd.map((racer, i) => racer.play(...asMoves(won.moves.slice(0, i + 1 === 77 ? 3 : 1)))));
  await expect(lanes(ann).last()).toContainText('100Ann');
  await expect(lanes(ann).first()).toContainText('Guest 77');
  await expect(lanes(ann)).toHaveCount(8);
  await expect(lanes(ann).last()).toBeInViewport();
  await button(ann, 'Show all 100').click();
  await expect(lanes(ann)).toHaveCount(100);

  const fan = await visitor();
  await fan.goto(`/r/${code}/watch`);
  await expect(fan.getByRole('figure').first()).toHaveAccessibleName('Guest 77’s board');
  await button(fan, '97–100').click();
  await expect(fan.getByRole('figure', { name: 'Ann’s board' })).toBeVisible();
  for (const racer of crowd) racer.close();
});
