import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from '../fixtures';
import { channels, difference, faceOf, inkOf, pixels } from './pixels';
import { dealt, VARIANTS, type VariantId, wonGame } from './situations';
import { PHONE, TablePage } from './table';

/** What is wrong with how the cards lie: off the screen, under something else, or too covered to read. */
function layoutFaults(page: Page): Promise<string[]> {
  return page.locator('.play-table > .board').evaluate((board) => {
    // A card that is drawn on a canvas has a hidden element at the same place.
    const hiddenCards = board.querySelector('[hidden]:has(> .card)');
    hiddenCards?.removeAttribute('hidden');
    const behindMore = Number(board.querySelector('.more:not([hidden])')?.textContent ?? 0);
    const cards = [...board.querySelectorAll<HTMLElement>('.card, [data-pile="stock"]')];
    const waste = cards
      .filter((card) => card.dataset.in === 'w')
      .sort((a, b) => Number(a.style.zIndex) - Number(b.style.zIndex));
    const faults = cards.flatMap((card) => {
      const { left, top, right, bottom } = card.getBoundingClientRect();
      const name = `${card.dataset.card} in ${card.dataset.in}`;
      if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return [`${name} is off the screen`];
      if (card.dataset.in?.startsWith('f') || waste.slice(0, behindMore).includes(card)) return [];
      const shown = card.contains(document.elementFromPoint(left + 11, top + 11));
      return shown && right - left >= 23.5 ? [] : [`${name} can't be read`];
    });
    hiddenCards?.setAttribute('hidden', '');
    return faults;
  });
}

test.describe('on a phone', () => {
  test.use(PHONE);
  for (const variant of Object.keys(VARIANTS) as VariantId[]) {
    test(`${variant} fits upright and sideways with its tallest column`, async ({ page }) => {
      const game = wonGame(variant);
      const heights = game.map(({ position }) => Math.max(...position.tableau.map((column) => column.length)));
      const table = new TablePage(page, 'touch');
      await table.open(game[heights.indexOf(Math.max(...heights))] ?? dealt(variant, '1'), { reducedMotion: true });
      await expect.poll(() => layoutFaults(page)).toEqual([]);
      await page.setViewportSize({ width: 640, height: 360 });
      await expect.poll(() => layoutFaults(page)).toEqual([]);
    });
  }
});

test('the cards fill a large monitor', async ({ page }) => {
  await page.setViewportSize({ width: 2560, height: 1440 });
  const table = new TablePage(page);
  await table.open(dealt('forty-and-eight', '7'), { reducedMotion: true });
  const [corner, stock] = [await table.pile('f1').boundingBox(), await table.pile('stock').boundingBox()];
  if (!corner || !stock) throw new Error('The piles are not shown.');
  expect(stock.x + stock.width - corner.x).toBeGreaterThan(0.75 * 2560);
  expect(stock.y + stock.height - corner.y).toBeGreaterThan(0.9 * 1440);
});

test('each preference of the interface changes the table, and outlasts a reload', async ({ page }) => {
  const table = new TablePage(page);
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...times) {
      document.body.dataset.sounded = '';
      start.apply(this, times);
    };
  });
  await table.open(dealt('forty-and-eight', '7'));
  const face = async (suit: string) => {
    const area = await faceOf(page.locator(`[data-in^="t"][data-card$="${suit}"]`).first());
    return pixels(page, { ...area, height: area.width / 4 });
  };
  const inks = async () => {
    await table.settled();
    const found = [];
    for (const suit of 'CDHS') found.push(inkOf(await face(suit)));
    return found;
  };
  const glidesOnDrawing = () =>
    page.evaluate(() => {
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'd', bubbles: true }));
      return document.querySelector('.board')?.getAnimations({ subtree: true }).length;
    });
  const stockX = async () => (await table.pile('stock').boundingBox())?.x;
  expect(await glidesOnDrawing()).toBeGreaterThan(0);
  await expect(page.locator('[data-sounded]')).toHaveCount(0);
  expect(new Set(await inks()).size).toBe(2);
  expect(await stockX()).toBeGreaterThan(640);

  const classic = await face('S');
  await table.button('Options').click();
  await page.getByLabel('Card faces').selectOption('Large index');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(difference(classic, await face('S'))).toBeGreaterThan(0.05);
  await table.button('Options').click();
  await page.getByLabel('Theme').selectOption('Dark');
  for (const option of ['Four-colour deck', 'Left-handed layout', 'Reduce motion', 'Sounds'])
    await page.getByLabel(option).check();
  await expectAccessible(page);
  await page.reload();
  await table.settled();

  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  expect(await stockX()).toBeLessThan(640);
  const four = await inks();
  expect(new Set(four).size).toBe(4);
  const warm = four.map(channels).map(([red, , blue]) => red > 2 * blue);
  expect(warm, 'red and black stay two families').toEqual([false, true, true, false]);
  await table.move('draw');
  await expect(page.locator('[data-sounded]')).toHaveCount(1);
  expect(await glidesOnDrawing()).toBe(0);
  await expectAccessible(page);
});
