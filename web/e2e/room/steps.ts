import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { NewRoom, Room } from '../../src/protocol';
import { asMoves } from '../../src/rules/move';
import { test as base, expect, expectAccessible } from '../fixtures';
import { TablePage } from '../table/table';

/** These tests open many pages, so each is made cheap. One that is about motion asks for it. */
export const test = base.extend({
  // The narrowest window with the full track.
  viewport: { width: 1000, height: 620 },
  contextOptions: { reducedMotion: 'reduce' },
  // The test's own page has the service worker. The others go without, as friends on plain HTTP do.
  visitor: ({ visitor }, use) => use((options) => visitor({ serviceWorkers: 'block', ...options })),
});

export const inMotion = { reducedMotion: 'no-preference' } as const;

/** A won game of Forty and Eight, from the engine's vectors. */
export const won = (() => {
  const record = readFileSync(join(import.meta.dirname, '../../../engine/testdata/won/forty-and-eight.txt'), 'utf8');
  const [head = '', moves = ''] = record.split('moves:');
  return { seed: /seed: (\d+)/.exec(head)?.[1] ?? '', moves: moves.trim().split(/\s+/) };
})();

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name, exact: true });
export const heading = (page: Page) => page.getByRole('heading', { level: 1 });
export const seatOf = (page: Page, name: string) =>
  page.getByRole('list', { name: 'Players' }).getByRole('listitem').filter({ hasText: name });
export const lanes = (page: Page) => page.getByRole('list', { name: 'Race track' }).getByRole('listitem');
export const laneOf = (page: Page, name: string) => lanes(page).filter({ hasText: name });
export const standings = (page: Page) => page.getByRole('table', { name: 'Standings' }).locator('tbody tr');
export const table = (page: Page) => page.locator('.play .board');

/** Turns autoplay off, so that a recorded game can be played move for move. */
export function playByHand(page: Page): Promise<void> {
  return new TablePage(page).prefer({ autoplay: 'off', reducedMotion: true });
}

/** Opens a room on the won game's deal, with no countdown, and takes the host's seat in it. */
export async function host(page: Page, name: string, choices: NewRoom = {}): Promise<Room> {
  await playByHand(page);
  await page.request.post('/api/players', { data: { name } });
  const response = await page.request.post('/api/rooms', { data: { seed: won.seed, countdownSeconds: 0, ...choices } });
  expect(response.status(), await response.text()).toBe(201);
  const room = (await response.json()) as Room;
  await page.goto(`/r/${room.code}`);
  await expect(seatOf(page, name)).toContainText('Host');
  return room;
}

/** Follows an invitation as a newcomer. */
export async function accept(page: Page, invitation: string, name: string): Promise<Page> {
  await playByHand(page);
  await page.goto(invitation);
  await page.getByLabel('Your name', { exact: true }).fill(name);
  await button(page, 'Take a seat').click();
  await expect(page.getByLabel('Your name', { exact: true })).toBeHidden();
  return page;
}

export async function start(hostPage: Page, ...others: Page[]): Promise<void> {
  await expect(hostPage.getByRole('list', { name: 'Players' }).getByRole('listitem').nth(others.length)).toBeVisible();
  await button(hostPage, 'Start the race').click();
  for (const page of [hostPage, ...others]) await expect(table(page)).toBeVisible();
}

/** Plays moves by mouse. */
export async function play(page: Page, moves: readonly string[]): Promise<void> {
  const hands = new TablePage(page);
  await hands.settled();
  for (const move of asMoves(moves)) await hands.move(move);
}

export async function resign(page: Page): Promise<void> {
  await button(page, /^Finish/).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Finish with/ })
    .click();
  await expect(table(page)).toBeHidden();
}

export async function end(hostPage: Page): Promise<void> {
  await button(hostPage, 'End race').click();
  await button(hostPage, 'End it for everyone').click();
}

export async function expectAccessibleInBothThemes(page: Page): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
}
