// What a browser does to a page on its user's behalf: translating it, forcing its colours, and hiding its tab.
import type { Locator, Page } from '@playwright/test';
import { launchOptions } from '../chromium';
import { expect } from '../fixtures';
import { button, host, laneOf, play, table, test, won } from '../room/steps';
import { difference, pixels } from '../table/pixels';
import { TablePage } from '../table/table';

/** Swaps each text for a copy in capitals, now and whenever one appears, as Chrome's translator swaps in its own. */
function translate(): void {
  const swap = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts.filter((each) => each.data.trim() && !each.parentElement?.closest('font'))) {
      text.replaceWith(Object.assign(document.createElement('font'), { textContent: text.data.toUpperCase() }));
    }
  };
  swap();
  new MutationObserver(swap).observe(document.body, { childList: true, subtree: true });
}

test('counts, clocks and words go on changing in a translated page', async ({ page, visitor }) => {
  const hands = new TablePage(page);
  await hands.prefer({ autoplay: 'off', reducedMotion: true });
  const { code } = await hands.race({ seed: won.seed });
  const fan = await visitor({ reducedMotion: 'reduce' });
  await fan.goto(`/r/${code}/overlay`);
  await expect(laneOf(fan, 'Robin')).toBeVisible();
  for (const each of [page, fan]) await each.evaluate(translate);
  const clocks = [page.locator('.play-status').getByRole('timer'), fan.getByRole('timer')];
  const times = await Promise.all(clocks.map((clock) => clock.textContent()));

  await play(page, won.moves.slice(0, 6));
  await expect(page.locator('.play-home')).toHaveText('4/104 HOME');
  await expect(hands.pile('stock')).toHaveText('63PASS 1/2');
  await expect(hands.button(/^Finish/)).toContainText('FINISH WITH 4 HOME');
  for (const each of [page, fan]) await expect(laneOf(each, 'Robin')).toContainText('4 HOME');
  for (const [i, clock] of clocks.entries()) {
    await expect(clock).not.toHaveText(times[i] ?? '');
    await expect(clock).toHaveText(/^\d+:\d\d LEFT$/);
  }

  // A text that goes must take its translation with it.
  await hands.playAhead(code, [], 'resign');
  await expect(fan.locator('header')).toHaveText(/RACE 1FINAL$/);
});

/** The share of pixels in and around an element that plainly change with an action. */
async function changeBy(page: Page, element: Locator, action: () => Promise<void>): Promise<number> {
  const { x, y, width, height } = (await element.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const around = { x: x - 4, y: y - 4, width: width + 8, height: height + 8 };
  const before = await pixels(page, around);
  await action();
  return difference(before, await pixels(page, around));
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`focus and progress show in forced ${colorScheme} colours`, async ({ page }) => {
    await page.emulateMedia({ forcedColors: 'active', colorScheme });
    const hands = new TablePage(page, 'keyboard');
    await hands.prefer({ autoplay: 'off', reducedMotion: true });
    await hands.race({ seed: won.seed, format: 'first-to', target: 4 });
    await page.keyboard.press('Tab');
    for (const control of [hands.pile('f8'), hands.button('Undo')]) {
      expect(await changeBy(page, control, () => control.focus())).toBeGreaterThan(0.03);
    }
    const halfWay = async () => {
      await page.keyboard.type('2f2f');
      await expect(laneOf(page, 'Robin')).toContainText('2 home');
    };
    expect(await changeBy(page, page.locator('.lane-bar'), halfWay)).toBeGreaterThan(0.1);
  });
}

test('a race that begins in a hidden tab calls by title, icon and sound until the player is back', async ({ page }) => {
  const setHidden = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      document.body.dataset.sounded = '';
      start.call(this, when);
    };
  });
  await new TablePage(page).prefer({ sounds: true, autoplay: 'off', reducedMotion: true });
  await host(page, 'Ann');
  await expect(page).toHaveTitle(/^Forty and Eight #/); // The page's own, which follows the one that the server sent.
  const icon = page.locator('link[rel=icon]');
  const usual = { title: await page.title(), icon: (await icon.getAttribute('href')) ?? '' };
  await setHidden(true);
  await button(page, /^Start/).click();
  await expect(table(page)).toBeVisible();
  await expect(page).toHaveTitle(/^🔔 The race is on! /);
  await expect(icon).not.toHaveAttribute('href', usual.icon);
  await expect(page.locator('[data-sounded]')).toBeAttached();
  await setHidden(false);
  await expect(page).toHaveTitle(usual.title);
  await expect(icon).toHaveAttribute('href', usual.icon);
});

test('a press on a dialog’s scrollbar leaves it open, and one outside closes it', async ({ playwright, baseURL }) => {
  const browser = await playwright.chromium.launch({ ...launchOptions, ignoreDefaultArgs: ['--hide-scrollbars'] });
  try {
    const page = await browser.newPage({ baseURL, viewport: { width: 700, height: 400 }, reducedMotion: 'reduce' });
    await new TablePage(page).goto('/?7');
    await page.keyboard.press('?');
    const dialog = page.getByRole('dialog');
    const { x, y, width, height } = (await dialog.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    await page.mouse.click(x + width - 8, y + height - 30);
    await expect.poll(() => dialog.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(0);
    await page.mouse.click(x - 8, y + 30);
    await expect(dialog).toBeHidden();
  } finally {
    await browser.close();
  }
});
