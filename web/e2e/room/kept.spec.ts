import type { Page } from '@playwright/test';
import type { Games, NewRoom, Room } from '../../src/protocol';
import { test as clocked, morning } from '../daily/days';
import { expect, expectAccessible } from '../fixtures';
import { Server } from '../server';
import { dealt } from '../table/situations';
import { TablePage } from '../table/table';
import {
  accept,
  button,
  end,
  heading,
  host,
  laneOf,
  link,
  play,
  playByHand,
  resign,
  standings,
  start,
  table,
  won,
} from './steps';

/** Each test has a server of its own, since it lets what is stored there expire. */
const test = clocked.extend<{ own: Server; keepResults: string }>({
  viewport: { width: 1000, height: 620 },
  keepResults: ['0s', { option: true }],
  own: async ({ clockedBinary, keepResults }, use) => {
    const server = await Server.start('embedded', [morning, '--keep-results', keepResults], clockedBinary);
    await use(server);
    await server.stop();
  },
  baseURL: ({ own }, use) => use(own.url),
});

const nextWeek = '2028-03-06T09:00:00Z';
const nextYear = '2029-02-28T09:00:00Z';

const history = (page: Page) => page.getByRole('table', { name: 'History' }).locator('tbody tr');
const raceLinks = (page: Page) => page.locator('a[href*="/races/"]');

async function expectGames(page: Page, count: number): Promise<void> {
  const listed = async () => ((await (await page.request.get('/api/me/games')).json()) as Games).games;
  await expect.poll(listed).toHaveLength(count);
}

/** Plays a solo game over a bare socket, and gives it up. */
async function playAlone(page: Page, moves: readonly string[], choices: NewRoom = {}): Promise<Room> {
  const hands = new TablePage(page);
  const room = await hands.createRoom({ seats: 1, seed: won.seed, ...choices });
  await hands.playAhead(room.code, moves, 'resign');
  return room;
}

test('every link to a finished race is permanent, and its pages work after the room has expired', async ({
  page: ann,
  visitor,
  own,
}) => {
  const { code, watchCode } = await host(ann, 'Ann');
  const bo = await accept(await visitor(), `/r/${code}`, 'Bo');
  await start(ann, bo);
  // A rival who makes no move has no head-to-head score.
  await play(bo, ['draw']);
  await play(ann, won.moves.slice(0, 2));
  await expect(laneOf(ann, 'Ann')).toContainText('2 home');
  await end(ann);
  await expect(ann.getByText('This server keeps a finished race for good.')).toBeVisible();
  const shared = await ann.getByLabel('Link to these results').inputValue();
  const challenge = await ann.getByLabel('Race my ghost').inputValue();
  const links = await raceLinks(ann).evaluateAll((all) => all.map((a) => a.getAttribute('href') ?? ''));
  expect(links).toHaveLength(7);
  await button(ann, 'Rematch').click();
  await expect(link(ann, 'Chart and replay')).toHaveAttribute('href', `/r/${watchCode}/races/1`);
  await expect(link(ann, 'Race 1')).toHaveAttribute('href', `/r/${watchCode}/races/1`);
  await expectGames(ann, 1);
  await bo.close();

  const friend = await visitor();
  await playByHand(friend);
  await friend.goto(shared);
  await expect(link(friend, 'Watch the room')).toHaveAttribute('href', `/r/${watchCode}`);

  await ann.goto('/rules');
  await own.restart(`--now=${nextYear}`);
  for (const gone of [code, watchCode]) expect((await ann.request.get(`/api/rooms/${gone}`)).status()).toBe(404);
  for (const each of links) await expect(await friend.request.get(each), each).toBeOK();

  await test.step('results, replay, review and a win, with nothing refused along the way', async () => {
    const refused: string[] = [];
    ann.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
    await ann.clock.setSystemTime(nextYear);
    await ann.goto('/me');
    await expect(history(ann)).toHaveText([/^Forty and Eight.*1st of 22 \/ 104/]);
    await expect(ann.getByRole('table', { name: 'Head to head' }).locator('tbody tr > *')).toHaveText([
      /^Bo/,
      '1',
      '0',
    ]);
    await history(ann).getByRole('link').click();
    await expect(standings(ann)).toHaveText([/^1Ann/, /^2Bo/]);
    await expect(ann.locator('.chart path')).toHaveCount(2);
    await expect(ann.getByRole('link', { name: /the room/ })).toHaveCount(0);
    await expect(ann.getByText('Offline')).toHaveCount(0);
    const counts = ann.locator('.board-caption > b');
    for (const [view, atEnd] of [
      ['Replay', ['2 home', '0 home']],
      ['Review', ['104 home']],
      ['A win', ['104 home']],
    ] as const) {
      await ann.getByRole('navigation', { name: 'Views' }).getByText(view).click();
      await expect(counts).toHaveCount(atEnd.length, { timeout: 60_000 });
      await ann.getByLabel('Position').press('End');
      await expect(counts).toHaveText(atEnd);
    }
    expect(refused).toEqual([]);
  });

  await test.step('the ghost can be raced, and the game carried on', async () => {
    await friend.goto(challenge);
    await button(friend, 'Race the ghost').click();
    await expect(laneOf(friend, 'ghost')).toContainText('2 home');
    await link(ann, 'Results').click();
    await button(ann, 'Carry on').click();
    await expect(ann.locator('.play-home')).toContainText('2/104');
  });

  await friend.goto(`/r/${code}/races/1`);
  await expect(friend.getByRole('alert')).toContainText('short room code stops working');
});

test('my history pages through every game, and Back returns to the page that was left', async ({ page }) => {
  const first = await playAlone(page, won.moves.slice(0, 2));
  for (let i = 0; i < 20; i++) await playAlone(page, ['draw'], { variant: 'forty-nine' });
  await expectGames(page, 21);
  await page.goto('/me');
  await expect(history(page)).toHaveText(Array(20).fill(/^Forty-Nine.*Alone/));
  await link(page, 'Older').click();
  await expect(history(page)).toHaveText([/^Forty and Eight.*Alone2 \/ 104/]);
  await expect(page.getByRole('heading', { name: 'History' })).toBeFocused();
  await expect(link(page, 'Older')).toHaveCount(0);
  await history(page).getByRole('link').click();
  await expect(page).toHaveURL(`/r/${first.watchCode}/races/1`);
  await page.goBack();
  await expect(history(page)).toHaveText([/^Forty and Eight/]);

  await page.goto('/me?before=mistyped');
  await expect(page.getByRole('alert')).toHaveText('Your history has no such page.');
  await link(page, 'Newest').click();
  await expect(history(page)).toHaveCount(20);
});

test('a solo game links to its result only if a move was made, but always to a win', async ({ page }) => {
  const hands = new TablePage(page);
  const giveUp = async () => {
    await hands.choose('Finish');
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Finish with/ })
      .click();
  };
  // No card of this deal can go home at once, so finishing makes no move.
  const { code } = await hands.openRoom(dealt('forty-and-eight', '1'));
  await giveUp();
  await expect(page.getByText('No move was made, so this game is not kept.')).toBeVisible();
  await expect(raceLinks(page)).toHaveText(['Show me a win']);
  await link(page, 'Show me a win').click();
  await expect(page.getByRole('figure', { name: 'The winning line' })).toBeVisible({ timeout: 60_000 });

  await test.step('so does its room, until the next deal', async () => {
    await page.goto(`/r/${code}`);
    await expect(page.getByText('No move was made, so this game is not kept.')).toBeVisible();
    await expect(raceLinks(page)).toHaveText(['Show me a win']);
    await expect(page.getByText('Share and keep')).toHaveCount(0);
    await button(page, 'Same deal again').click();
    await expect(table(page)).toBeVisible();
    await play(page, ['draw']);
    await resign(page);
    await link(page, 'Replay').click();
    await link(page, 'Results').click();
    await expect(page.getByText('Share and keep')).toBeVisible();
    await expect(page.locator('a[href*="/races/1"]')).toHaveCount(0);
  });

  await test.step('and so does a game in the browser', async () => {
    await hands.open(dealt('forty-and-eight', '1'));
    await giveUp();
    await expect(page.getByText('No move was made, so this game is not kept.')).toBeVisible();
    await button(page, 'Show me a win').click();
    await expect(page.getByRole('figure', { name: 'The winning line' })).toBeVisible();
    await page.keyboard.press('Escape');
  });

  await button(page, 'Same deal again').click();
  await hands.expectShows(dealt('forty-and-eight', '1'));
  await hands.move('draw');
  await giveUp();
  await expect(link(page, 'Show me a win')).toHaveAttribute('href', /^\/r\/\w{10}\/races\/1\?view=win$/);
  await expect(link(page, 'Review the game')).toHaveAttribute('href', /^\/r\/\w{10}\/races\/1\?view=review$/);
  await expectGames(page, 2);
});

test.describe('on a server that keeps results for three days', () => {
  test.use({ keepResults: '72h' });

  test('pages say so, and an expired game stays in my history without a link', async ({ page, own }) => {
    const keeping = 'This server keeps a finished race for 3 days.';
    const old = await playAlone(page, won.moves.slice(0, 2));
    await expectGames(page, 1);
    await page.goto(`/r/${old.watchCode}/races/1`);
    await expect(page.getByText(keeping)).toBeVisible();
    const challenge = await page.getByLabel('Race my ghost').inputValue();

    await own.restart(`--now=${nextWeek}`);
    const fresh = await playAlone(page, ['draw']);
    await expectGames(page, 2);
    await page.goto('/me');
    await expect(history(page).last()).toHaveText(/Replay expiredAlone2 \/ 104/);
    await expect(raceLinks(page)).toHaveAttribute('href', `/r/${fresh.watchCode}/races/1`);
    await expect(page.getByText(keeping)).toBeVisible();
    await expectAccessible(page);

    for (const address of [`/r/${old.watchCode}/races/1`, challenge]) {
      await page.goto(address);
      await expect(heading(page)).toHaveText('No such race');
      await expect(page.getByRole('alert')).toContainText(keeping);
    }

    await page.goto(`/r/${old.code}`);
    await expect(page.getByText('The replay of this race has expired.')).toBeVisible();
    await expect(standings(page)).toHaveCount(1);
    await expect(raceLinks(page)).toHaveCount(0);
  });
});
