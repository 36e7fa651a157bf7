// Plays real games and writes their pictures to docs/images: `npm run screenshots`.
import { fileURLToPath } from 'node:url';
import type { BrowserContextOptions, Page } from '@playwright/test';
import { expect, test } from '../e2e/fixtures';
import { end } from '../e2e/room/steps';
import { gather, names, playLine } from '../e2e/stage/crowd';
import { type Situation, type VariantId, wonGame } from '../e2e/table/situations';
import { TablePage } from '../e2e/table/table';

const DESKTOP = { viewport: { width: 1440, height: 860 } };
const PHONE = { viewport: { width: 360, height: 660 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

function stage(variant: VariantId, moves: number): Situation {
  const situation = wonGame(variant)[moves];
  if (!situation) throw new Error(`The record of ${variant} has fewer than ${moves} moves.`);
  return situation;
}

const pathOf = (name: string) => fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));

async function shoot(table: TablePage, name: string): Promise<void> {
  await table.settled();
  await table.page.screenshot({ path: pathOf(name), animations: 'disabled' });
}

async function guest(
  visitor: (options: BrowserContextOptions) => Promise<Page>,
  name: string,
  screen: BrowserContextOptions,
) {
  const table = new TablePage(await visitor(screen));
  await table.prefer({ autoplay: 'off' });
  await table.page.request.post('/api/players', { data: { name } });
  return table;
}

test('a race', async ({ visitor }) => {
  const host = await guest(visitor, 'Brisk Newt', DESKTOP);
  const { code } = await host.createRoom({ seed: stage('forty-and-eight', 0).seed, countdownSeconds: 0 });
  const racers = [
    [host, 112],
    [await guest(visitor, 'Lucky Lynx', PHONE), 76],
    [await guest(visitor, 'Wily Otter', DESKTOP), 128],
    [await guest(visitor, 'Calm Heron', DESKTOP), 58],
  ] as const;
  for (const [table, moves] of racers) {
    await table.playAhead(code, stage('forty-and-eight', moves).moves);
    await table.goto(`/r/${code}`);
  }
  await expect(host.page.getByRole('complementary')).toContainText('Calm Heron');
  await shoot(host, 'race-desktop');
  await shoot(racers[1][0], 'race-phone');
  await end(host.page);
  const results = racers[1][0].page;
  await expect(results.getByRole('list', { name: 'Podium' })).toBeVisible();
  await results.screenshot({ path: pathOf('results-phone'), animations: 'disabled' });
});

test('solo play', async ({ visitor }) => {
  const desktop = await guest(visitor, 'Brisk Newt', { ...DESKTOP, colorScheme: 'dark' });
  await desktop.open(stage('forty-thieves', 96));
  await shoot(desktop, 'solo-desktop');
  const phone = await guest(visitor, 'Lucky Lynx', { ...PHONE, viewport: { width: 660, height: 360 } });
  await phone.open(stage('lower-48', 90));
  await shoot(phone, 'solo-phone');
});

test('the guided game', async ({ visitor }) => {
  const phone = new TablePage(await visitor(PHONE));
  await phone.page.goto('/learn');
  await expect(phone.page.getByRole('region', { name: 'Guide' })).toBeVisible();
  // A step's move lights up a moment after its words.
  await phone.page.waitForTimeout(1000);
  await shoot(phone, 'guide-phone');
});

test('the stage', async ({ visitor, server }) => {
  await server.restart('--public-url', 'https://cards.example.org');
  const { seed, moves } = stage('forty-and-eight', 140);
  const { room, host, racers } = await gather(server.url, names(16), '/api/rooms', { seed });
  const page = await visitor({ viewport: { width: 1600, height: 900 } });
  await page.goto(`/r/${room.code}/stage`);
  host.send({ type: 'start' });
  // All follow one winning line, each at their own pace, and one overtakes at the end.
  const steps = 40;
  const reached = (i: number, step: number) =>
    Math.floor(i === 5 ? 140 * (step / steps) ** 1.3 : ((118 - ((i * 23) % 80)) * step) / steps);
  for (let step = 0; step < steps; step++) {
    await Promise.all(racers.map((racer, i) => playLine(racer, moves.slice(reached(i, step), reached(i, step + 1)))));
    await page.waitForTimeout(600);
  }
  await expect(page.getByRole('list', { name: 'Moments' }).getByRole('listitem')).toHaveCount(3);
  await expect(page.getByRole('heading', { name: 'The leaders' })).toBeVisible();
  await page.waitForTimeout(2000);
  await page.screenshot({ path: pathOf('stage'), animations: 'disabled' });
  for (const racer of racers) racer.close();
});
