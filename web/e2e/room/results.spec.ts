import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, expectAccessible } from '../fixtures';
import {
  accept,
  button,
  end,
  expectAccessibleInBothThemes,
  heading,
  host,
  inMotion,
  laneOf,
  link,
  play,
  playByHand,
  resign,
  standings,
  start,
  test,
  won,
} from './steps';

async function download(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), link(page, name).click()]);
  return file.path();
}

test('a finished race has a chart, downloads, a replay, a review and a win to show', async ({ page: ann, visitor }) => {
  const { code } = await host(ann, 'Ann');
  const bo = await accept(await visitor(), `/r/${code}`, '=Bo');
  await start(ann, bo);
  await play(ann, won.moves.slice(0, 8));
  await play(bo, won.moves.slice(0, 1));
  await button(bo, 'Hint').click();
  await expect(bo.locator('.light.hint').first()).toBeVisible();
  await end(ann);
  await expect(standings(ann)).toHaveText([/^1Ann.*4\d:\d\d8$/, /^2=Bo.*1 hint/]);
  await expect(bo.getByRole('list', { name: 'Podium' }).getByRole('listitem')).toHaveText([
    /Ann1st 4 home/,
    /=Bo2nd 1 home/,
  ]);
  await expect(bo.getByText('You came 2nd of 2, with 1 home.')).toBeInViewport();
  await expect(ann.locator('.chart path')).toHaveCount(2);
  await expectAccessibleInBothThemes(ann);

  await test.step('downloads', async () => {
    expect(JSON.parse(readFileSync(await download(ann, 'JSON'), 'utf8')).standings).toMatchObject([
      { home: 4 },
      { name: '=Bo' },
    ]);
    expect(readFileSync(await download(ann, 'CSV'), 'utf8')).toContain("'=Bo");
    await ann.getByText('Each player’s game').click();
    const record = await ann.locator('.records a').first().getAttribute('href');
    const input = await (await ann.request.get(record ?? '')).text();
    const verdict = execFileSync(process.env.E2E_BINARY ?? '', ['verify', '-', '--json'], { input, encoding: 'utf8' });
    expect(JSON.parse(verdict)).toMatchObject({ valid: true, moves: 8, home: 4 });
  });

  const reader = await visitor(inMotion);
  const counts = reader.locator('.board-caption > b');
  await test.step('the replay, by its permanent link', async () => {
    await reader.goto(await ann.getByLabel('Link to these results').inputValue());
    await reader.getByRole('navigation', { name: 'Views' }).getByText('Replay').click();
    await expect(counts).toHaveText(['0 home', '0 home']);
    await button(reader, 'Next move').click();
    await expect(counts).toHaveText(['1 home', '0 home']);
    await reader.getByLabel('Position').press('End');
    await expect(counts).toHaveText(['4 home', '1 home']);
    await expect(reader.getByRole('figure', { name: 'First board', exact: true }).locator('[data-in=w]')).toHaveCount(
      3,
    );
    await button(reader, 'Previous move').click();
    await expect(counts).toHaveText(['4 home', '0 home']);
    await expectAccessible(reader);
    await reader.getByLabel('Speed').selectOption('16');
    await button(reader, 'Play').click();
    await expect(counts).toHaveText(['4 home', '1 home']);
    await reader.getByLabel('Two boards').uncheck();
    await expect(counts).toHaveCount(1);
  });

  await test.step('the solver’s lines end with every card home', async () => {
    for (const view of ['Review', 'A win']) {
      await link(reader, view).click();
      await expect(reader.getByRole('figure', { name: 'The winning line' })).toBeVisible({ timeout: 60_000 });
      await reader.getByLabel('Position').press('End');
      await expect(counts).toHaveText(['104 home']);
      await expectAccessible(reader);
    }
  });
});

test('whoever is stopped carries on alone, and a friend later races their ghost', async ({ page: ann, visitor }) => {
  await host(ann, 'Ann');
  await start(ann);
  await play(ann, won.moves.slice(0, 2));
  await expect(laneOf(ann, 'Ann')).toContainText('2 home');
  await end(ann);
  const challenge = await ann.getByLabel('Race my ghost').inputValue();
  await expect(ann.getByText('You can finish your game alone')).toBeVisible();
  await expect(ann.getByText('The host ended the race.')).toHaveCount(1);
  await button(ann, 'Carry on').click();
  await expect(ann.getByText('Unranked')).toBeVisible();
  await play(ann, won.moves.slice(2, 3));
  await expect(ann.locator('.play-home')).toContainText('3/104');

  const friend = await visitor();
  await playByHand(friend);
  await friend.goto(challenge);
  await expect(friend.getByText('To beat: 2 cards home')).toBeVisible();
  await expectAccessible(friend);
  await button(friend, 'Race the ghost').click();
  await expect(laneOf(friend, 'ghost')).toContainText('2 home');
  await play(friend, won.moves.slice(0, 3));
  await resign(friend);
  await expect(heading(friend)).toHaveText('You beat Ann’s ghost');
  await ann.goto(await friend.getByLabel('Link to these results').inputValue());
  await expect(ann.getByRole('region', { name: 'Verdict' })).toContainText('beat Ann’s ghost');
  await expect(standings(ann)).toHaveText([/^1.*Resigned4/, /^2AnnGhost2/]);
});

test('my races and statistics follow me to another device, by a link that works once', async ({
  page: ann,
  visitor,
}) => {
  const { code, watchCode } = await host(ann, 'Ann');
  await start(ann);
  await play(ann, won.moves.slice(0, 3));
  await expect(laneOf(ann, 'Ann')).toContainText('3 home');
  await end(ann);
  await expect.poll(async () => (await ann.request.get('/api/me/games')).text()).toContain(watchCode);
  await ann.getByRole('navigation', { name: 'Site' }).getByText('Ann').click();
  await ann.getByLabel('Your name', { exact: true }).fill('Annie');
  await button(ann, 'Save').click();
  await expect(ann.getByText('You are now Annie.')).toBeVisible();
  await button(ann, 'Make a link').click();
  const transfer = await ann.getByLabel('One-time link').inputValue();

  const phone = await visitor({ viewport: { width: 360, height: 640 } });
  await phone.goto(transfer);
  await button(phone, 'Use this device').click();
  await expect(phone.getByLabel('Your name', { exact: true })).toHaveValue('Annie');
  await expect(phone).toHaveURL('/me');
  await expect(phone.locator('.me-figures dd')).toContainText(['0%', '0 won of 1', '3', 'Best 3', '–']);
  await expectAccessibleInBothThemes(phone);
  await phone.getByRole('table', { name: 'History' }).getByRole('link').click();
  await expect(standings(phone)).toHaveText([/^1Ann/]);
  await expect(phone).toHaveURL(`/r/${watchCode}/races/1`);
  await expect(link(phone, 'Go to the room')).toHaveAttribute('href', `/r/${code}`);

  const other = await visitor();
  await other.goto(transfer);
  await button(other, 'Use this device').click();
  await expect(other.locator('.toasts')).toContainText(/link|code/i);
  expect((await other.request.get('/api/me')).status()).toBe(401);
});

test('the site is installable, and solo play is one click from its home page', async ({ page, context }) => {
  await page.goto('/');
  const { errors, data = '' } = await (await context.newCDPSession(page)).send('Page.getAppManifest');
  expect(errors).toEqual([]);
  const manifest = JSON.parse(data) as { display: string; icons: { src: string; sizes: string }[] };
  expect(manifest.display).toBe('standalone');
  for (const { src, sizes } of manifest.icons) {
    const png = await (await page.request.get(src)).body();
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
  await page.getByRole('combobox', { name: 'Game' }).selectOption('forty-thieves');
  await page.getByRole('main').getByRole('link', { name: 'Play alone' }).click();
  await expect(page).toHaveTitle(/#\d{1,9}\b.*Forty Thieves/);
});
