// On the narrowest phone, nothing may hide what the player needs.
import type { Locator } from '@playwright/test';
import { expect, test } from '../fixtures';
import { accept, host, seatOf } from '../room/steps';
import { FlakyNetwork } from './flakyNetwork';
import { dealt, find } from './situations';
import { PHONE, TablePage } from './table';

test.use(PHONE);

async function boxOf(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not shown.`);
  return box;
}

async function overlap(one: Locator, other: Locator): Promise<boolean> {
  const [a, b] = [await boxOf(one), await boxOf(other)];
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The texts of those elements that are too small for what they hold. */
const overflowing = (elements: Locator) =>
  elements.evaluateAll((all) =>
    all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent),
  );

test('a hint keeps clear of long columns and of the waste', async ({ page }) => {
  const table = new TablePage(page, 'touch');
  const [longColumns] = find(({ tableau, waste }) => waste.length > 0 && tableau.some((column) => column.length > 7));
  await table.open(longColumns, { reducedMotion: true });
  await table.button('Hint').click();
  const notice = await boxOf(page.locator('.play-notice', { hasText: 'Hint:' }));
  const edges = await page.locator('.play-table .board').evaluate((board) => {
    const tops = (pile: string) =>
      [...board.querySelectorAll<HTMLElement>(`[data-in^="${pile}"]`)].map(
        (card) => board.getBoundingClientRect().y + new DOMMatrix(card.style.transform).f,
      );
    const height = Number.parseFloat(board.style.getPropertyValue('--card-height'));
    return { columns: Math.max(...tops('t')) + height, waste: Math.min(...tops('w')) };
  });
  expect(notice.y).toBeGreaterThanOrEqual(edges.columns);
  expect(notice.y + notice.height).toBeLessThanOrEqual(edges.waste);
});

test('the longest title is whole, and neither a refusal nor the offline notice is in the way', async ({ page }) => {
  const network = await FlakyNetwork.to(page);
  const table = new TablePage(page, 'touch');
  await table.openRoom(dealt('forty-thieves-4', '123456789'), { reducedMotion: true });
  const refusal = page.locator('.toasts p');
  await table.lift('t1');
  await table.drop('t2');
  await expect(refusal).toContainText("can't go on");
  for (const pile of ['w', 'stock', 'f1', 't1']) expect(await overlap(refusal, table.pile(pile)), pile).toBe(false);

  await network.cut();
  await table.tap('stock', 1, 12);
  const notice = page.getByText('Offline · 12 moves kept');
  await expect(notice).toBeVisible();
  expect(await refusal.count(), 'a refusal goes with the next move').toBe(0);
  expect(await overlap(notice, page.locator('.play-home'))).toBe(false);
  expect(await overflowing(notice)).toEqual([]);
  network.mend();
  await expect(notice).toBeHidden();

  // A game in the browser has one more button.
  await table.open(dealt('forty-thieves-4', '123456789'));
  for (const [width, height] of [
    [360, 640],
    [640, 360],
    [900, 600],
    [1240, 720],
    [1280, 720],
  ] as const) {
    await page.setViewportSize({ width, height });
    expect(await overflowing(page.locator('.play-status, .play-title, .play-title *')), `at ${width} px`).toEqual([]);
  }
  await table.settled();
  await table.lift('t1');
  await table.drop('t2');
  await expect(refusal).toContainText("can't go on");
  for (const needed of [page.getByRole('timer'), table.button('Undo'), table.pile('f1'), table.pile('t1')]) {
    expect(await overlap(refusal, needed), `on a laptop, ${needed}`).toBe(false);
  }
});

test('a name that is cut short keeps the number that tells it from its double', async ({ page, visitor }) => {
  const name = 'Wolfgang Amadeus Moz';
  const { code } = await host(page, name);
  await accept(await visitor(), `/r/${code}`, name);
  const double = seatOf(page, '(2)').locator('.racer-name');
  await expect(double).toHaveText(`${name} (2)`);
  expect(await overflowing(double.locator('span'))).toEqual([name]);
  expect(await overflowing(double)).toEqual([]);
});

test('the rules and the home page don’t scroll sideways', async ({ page }) => {
  for (const [address, lastToLoad] of [
    ['/rules', 'The family'],
    ['/', 'Play alone'],
  ] as const) {
    await page.goto(address);
    await expect(page.getByText(lastToLoad).last()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(PHONE.viewport.width);
    expect(await overflowing(page.locator('.panel'))).toEqual([]);
  }
});
