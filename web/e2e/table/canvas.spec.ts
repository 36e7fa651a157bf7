// Cards that lie still are drawn on canvases. The other tests read the cards' elements; these read the screen.
import { expect, test } from '../fixtures';
import { difference, faceOf, pixels } from './pixels';
import { dealt, wonGame } from './situations';
import { PHONE, TablePage } from './table';

const SCREENS = { laptop: {}, phone: { ...PHONE, deviceScaleFactor: 3 } };

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`a card looks the same at rest and in the hand, on a ${name}`, async ({ visitor }) => {
    const page = await visitor(screen);
    const table = new TablePage(page);
    const game = dealt('forty-and-eight', '7');
    await table.open(game, { twoTaps: true });
    const tops = game.position.tableau.map((column) => column.at(-1)?.name);
    expect(tops.join()).toMatch(/[JQK]/);
    let last: number[] | undefined;
    for (const [i, top] of tops.entries()) {
      const card = page.locator(`[data-in="t${i + 1}"][data-card="${top}"]`).first();
      await expect(card).toBeHidden();
      const face = await faceOf(card);
      const atRest = await pixels(page, face);
      await table.tap(`t${i + 1}`);
      await expect(card).toBeVisible();
      expect(difference(atRest, await pixels(page, face)), top).toBe(0);
      if (last && top !== tops[i - 1]) expect(difference(atRest, last), top).toBeGreaterThan(0.01);
      last = atRest;
      await page.keyboard.press('Escape');
    }
  });

  test(`a dragged card is seen under the pointer, and not where it lay, on a ${name}`, async ({ visitor }) => {
    const page = await visitor(screen);
    const table = new TablePage(page);
    await table.open(dealt('forty-and-eight', '7'));
    const start = await table.pointAt('t3');
    const lay = await faceOf(page.locator('[data-in="t3"]').first());
    const index = { ...lay, y: start.y - 10, height: 16 };
    const atRest = await pixels(page, index);
    await table.pointer('down', start);
    for (const down of [40, 80, 120]) {
      await table.pointer('move', { x: start.x, y: start.y + down });
      await expect.poll(async () => difference(atRest, await pixels(page, { ...index, y: index.y + down }))).toBe(0);
    }
    expect(difference(atRest, await pixels(page, index))).toBeGreaterThan(0.02);
  });

  test(`a table that was played on looks like one drawn afresh, on a ${name}`, async ({ visitor }) => {
    const page = await visitor({ ...screen, deviceScaleFactor: 1.5 });
    const table = new TablePage(page);
    const game = wonGame('forty-and-eight');
    const [start, end] = [game[40], game[90]];
    if (!start || !end) throw new Error('The record is too short.');
    await table.open(start);
    for (const move of end.moves.slice(start.moves.length)) await table.move(move);
    for (const again of [() => table.undo(), () => table.redo()]) for (let i = 0; i < 5; i++) await again();
    await table.expectShows(end);
    const board = (await page.locator('.play-table > .board').boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    const played = await pixels(page, board);
    await page.reload();
    await table.expectShows(end);
    expect(difference(played, await pixels(page, board))).toBe(0);
  });
}

test('while a chain of cards goes home, no foundation goes blank and a dragged card stays on top', async ({ page }) => {
  const start = wonGame('forty-and-eight')[218];
  if (!start) throw new Error('The record is too short.');
  const table = new TablePage(page);
  await page.clock.install();
  await table.open(start);
  await table.button('Options').click();
  await page.getByLabel('Autoplay').selectOption('eager');
  await page.keyboard.press('Escape');
  const [grip, foundation] = [await table.pointAt('t2'), await faceOf(page.locator('[data-in="f7"]').first())];
  const before = await pixels(page, foundation);
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press('d');
  await page.clock.runFor(40);
  expect(await page.locator('[data-in="f7"]').count()).toBeGreaterThan(4);
  expect(difference(before, await pixels(page, foundation))).toBeLessThan(0.3);

  await table.pointer('down', grip);
  await table.pointer('move', { x: grip.x + 30, y: grip.y });
  await page.clock.runFor(400);
  const topmost = (cards: HTMLElement[]) => cards.sort((a, b) => +b.style.zIndex - +a.style.zIndex)[0]?.className;
  expect(await page.locator('.board .card').evaluateAll(topmost)).toContain('dragged');
});
