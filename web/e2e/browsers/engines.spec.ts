// The other tests run in Chromium alone. These are a short race against it in each of the other two engines.
import { expect } from '../fixtures';
import { button, heading, host, laneOf, resign, seatOf, standings, test } from '../room/steps';
import { channels, decode } from '../table/pixels';
import { isSettled, pointOnPile } from '../table/table';
import type { Driver } from './driver';
import { launchFirefox } from './firefox';
import { launchWebKit } from './webkit';

const textOf = (driver: Driver, selector: string) =>
  driver.evaluate((selector) => document.querySelector(selector)?.textContent ?? '', selector);

async function click(driver: Driver, selector: string): Promise<void> {
  const middle = await driver.evaluate((selector) => {
    const element = document.querySelector(selector);
    element?.scrollIntoView({ block: 'center' });
    const { x, y, width, height } = element?.getBoundingClientRect() ?? new DOMRect();
    return { x: x + width / 2, y: y + height / 2 };
  }, selector);
  await driver.stroke(middle);
}

const settled = (driver: Driver) => expect.poll(() => driver.evaluate(isSettled), { intervals: [50] }).toBe(true);
const pointAt = (driver: Driver, pile: string) => driver.evaluate(pointOnPile, [pile, 1] as const);

async function drag(driver: Driver, from: string, to: string): Promise<void> {
  await settled(driver);
  const start = await pointAt(driver, from);
  await driver.stroke(start, { x: start.x + 4, y: start.y + 24 }, await pointAt(driver, to));
}

for (const [engine, launch] of Object.entries({ Firefox: launchFirefox, WebKit: launchWebKit })) {
  test(`in ${engine}, a friend takes a seat, drags cards, outlasts a restart of the server and wins`, ({
    page: ann,
    server,
  }) =>
    launch(async (bo) => {
      const { code } = await host(ann, 'Ann', { format: 'first-to', target: 3 });
      await bo.goto(`${server.url}/rules`);
      // With two taps to a move, only a real drag can make one in a single stroke.
      await bo.evaluate(() => {
        localStorage['fortyrace.preferences'] = JSON.stringify({ autoplay: 'off', twoTaps: true });
        localStorage['fortyrace.welcomed'] = 'true';
      });
      await bo.goto(`${server.url}/r/${code}`);
      await expect.poll(() => textOf(bo, 'form button')).toBe('Take a seat');
      await bo.evaluate(() => {
        const note = (fault: unknown) => sessionStorage.setItem('fault', String(fault));
        addEventListener('error', ({ message }) => note(message));
        addEventListener('unhandledrejection', ({ reason }) => note(reason));
        addEventListener('securitypolicyviolation', ({ violatedDirective }) => note(violatedDirective));
        Object.assign(document.querySelector('form input') ?? {}, { value: 'Bo' });
      });
      await click(bo, 'form button');
      await expect(seatOf(ann, 'Bo')).toBeVisible();
      await button(ann, 'Start the race').click();

      await drag(bo, 't2', 'f1');
      await expect(laneOf(ann, 'Bo')).toContainText('1 home');
      await settled(bo);
      const corner = { ...(await pointAt(bo, 't1')), width: 24, height: 24 };
      const drawn = (await decode(ann, await bo.screenshot(), corner)).map((rgb) => Math.min(...channels(rgb)));
      expect(drawn.filter((light) => light > 220).length, 'a card’s paper').toBeGreaterThan(drawn.length / 4);
      expect(drawn.filter((light) => light < 100).length, 'a card’s ink').toBeGreaterThan(drawn.length / 50);

      await server.kill();
      await expect.poll(() => textOf(bo, '.play-status')).toContain('Offline');
      await drag(bo, 't2', 'f1');
      await expect.poll(() => textOf(bo, '.play-status')).toContain('1 move kept');
      await server.restart();
      await expect(laneOf(ann, 'Bo')).toContainText('2 home');

      await drag(bo, 't2', 'f1');
      await expect(laneOf(ann, 'Bo')).toContainText('3 home');
      await resign(ann);
      await expect(heading(ann)).toHaveText('Bo wins');
      await expect(standings(ann).first()).toContainText('Bo');
      await expect.poll(() => textOf(bo, 'h1'), { intervals: [100] }).toBe('You win!');
      expect(await bo.evaluate(() => sessionStorage.getItem('fault'))).toBeNull();
    }));
}
