import type { Page } from '@playwright/test';
import { asMoves } from '../../src/rules/move';
import { expect, expectAccessible, test } from '../fixtures';
import { heading, lanes, link, won } from '../room/steps';
import { gather, names, playLine, Racer } from './crowd';

const line = asMoves(won.moves);
const longName = 'Wolfeschlegelsteinhausenbergerdorff the Magnificent, of Wimbledon'.slice(0, 64);
const screens = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 720 },
];

test.use({ viewport: screens[1], contextOptions: { reducedMotion: 'reduce' } });

const items = (page: Page, list: string) => page.getByRole('list', { name: list }).getByRole('listitem');
const boards = (page: Page) => page.getByRole('figure');
const chart = (page: Page) => page.getByRole('img', { name: /cards home over time/ });
const headline = (page: Page) => page.getByRole('heading', { level: 2 }).first();

/** Runs in the page. It lists what sticks out of its parent, and names in a list that are too small to read. */
function misfits(): string[] {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const found = scrollWidth > innerWidth || scrollHeight > innerHeight ? ['the page scrolls'] : [];
  for (const element of document.querySelectorAll('.stage :not(.board *, svg *, .podium-cards *, .stage-reactions)')) {
    const { parentElement } = element;
    const style = getComputedStyle(element);
    const inner = element.getBoundingClientRect();
    if (!parentElement || !inner.width || style.display === 'inline') continue;
    const outer = parentElement.getBoundingClientRect();
    const beyond = Math.max(
      outer.left - inner.left,
      inner.right - outer.right,
      outer.top - inner.top,
      inner.bottom - outer.bottom,
    );
    const spills = style.overflowX === 'visible' && element.scrollWidth > element.clientWidth + 2;
    const tiny = element.matches('.stage-row') && Number.parseFloat(style.fontSize) < innerHeight / 80;
    if (beyond > 2 || spills || tiny) found.push(element.outerHTML.slice(0, 120));
  }
  return found;
}

async function expectFit(page: Page): Promise<void> {
  for (const screen of screens) {
    await page.setViewportSize(screen);
    // The lists are fitted in the frame after a resize.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await expect.poll(() => page.evaluate(misfits), { message: `misfits at ${screen.width}` }).toEqual([]);
  }
}

/** Returns a function that counts the animations begun so far, whether by a style or by a script. */
async function countAnimations(page: Page): Promise<() => Promise<number>> {
  const counter = await page.evaluateHandle(() => {
    const counter = { begun: 0 };
    for (const type of ['animationstart', 'transitionrun']) addEventListener(type, () => counter.begun++);
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      counter.begun++;
      return animate.apply(this, args);
    };
    return counter;
  });
  return () => counter.evaluate(({ begun }) => begun);
}

test('the stage runs a night of 24 through two rounds and a restart, untouched and without motion', async ({
  page,
  server,
}) => {
  const night = {
    name: 'Friday <b>cup</b>',
    startsAt: Date.now() + 600_000,
    rounds: 2,
    breakSeconds: 600,
    proven: false,
  };
  const { room, host, racers } = await gather(server.url, names(23), '/api/nights', night);
  await page.goto(`/r/${room.code}/stage`);
  await expect(heading(page)).toHaveText(night.name);
  const animations = await countAnimations(page);
  await expect(page.getByRole('img', { name: `QR code for ${server.url}/r/${room.code}` })).toBeVisible();
  await expect(page.getByRole('timer')).toContainText(/Starts in \d+:\d\d/);
  const star = await Racer.create(server.url, 'Zoë');
  await star.join(room.code);
  racers.push(star);
  await expect(items(page, 'Players')).toHaveCount(24);
  await expect(page.getByRole('link')).toHaveCount(0);
  await expectFit(page);
  await expectAccessible(page);

  host.send({ type: 'start' });
  await Promise.all(racers.map((racer) => racer.play('draw')));
  await expect(lanes(page)).toHaveCount(24);
  await expect(boards(page)).toHaveCount(2);
  await server.kill();
  await expect(page.getByText('Reconnecting…')).toBeVisible();
  await expect(lanes(page)).toHaveCount(24);
  await server.restart();
  await Promise.all(racers.map((racer) => racer.join(room.code)));
  await star.score();
  await expect(lanes(page).first()).toHaveText(/^1Zoë\s*1$/);
  await expect(page.getByText('Reconnecting…')).toBeHidden();
  await expectFit(page);
  await expectAccessible(page);
  await expect(items(page, 'Moments')).toContainText(['Zoë']);
  // Her board is followed again on the new socket: it has the card that went home after the restart.
  await expect(page.getByRole('figure', { name: 'Zoë’s board' }).locator('[data-in^="f"]')).toHaveCount(1);

  host.send({ type: 'end' });
  await expect(headline(page)).toHaveText('Zoë wins');
  await expect(items(page, 'Points after round 1').first()).toHaveText(/^1Zoë\s*100$/);
  await expect(page.getByRole('timer')).toContainText(/Round 2 in \d+:\d\d/);
  await expect(chart(page)).toBeVisible();
  await expectFit(page);
  await expectAccessible(page);

  for (const racer of racers) racer.send({ type: 'ready', ready: true });
  await expect(page.getByText('Round 2 of 2')).toBeVisible();
  await Promise.all(racers.map((racer) => racer.play('draw')));
  await expect(lanes(page).filter({ hasText: 'Zoë' })).toHaveText(/0$/);
  await star.score();
  host.send({ type: 'end' });
  await expect(headline(page)).toContainText(/Zoë.? is the champion/);
  await expect(items(page, 'Podium').first()).toContainText('200 points');
  await expect(items(page, 'Final table')).toHaveCount(24);
  await expect(page.getByText(room.code)).toBeHidden();
  await expectFit(page);
  expect(await animations()).toBe(0);
  for (const racer of racers) racer.close();
});

for (const size of [2, 100]) {
  test(`a race of ${size} fits the stage before, during and after`, async ({ page, server }) => {
    const { room, host, racers } = await gather(server.url, [longName, ...names(size - 1)], '/api/rooms', {
      seed: won.seed,
    });
    await page.goto(`/r/${room.watchCode}/stage`);
    await expect(items(page, 'Players')).toHaveCount(size);
    await expectFit(page);
    await expect(page.getByRole('region', { name: 'Join' })).toBeHidden();
    expect(await page.content()).not.toContain(room.code);

    host.send({ type: 'start' });
    await Promise.all(racers.map((racer, i) => playLine(racer, i ? line.slice(0, 10 + (i % 50)) : line)));
    await expect(lanes(page)).toHaveCount(size);
    await expect(lanes(page).first()).toHaveText(/^1Wolfe.*104$/);
    await expect(page.getByText(/\d+ in stock/).first()).toBeVisible();
    await expectFit(page);

    host.send({ type: 'end' });
    await expect(chart(page)).toBeVisible();
    await expectFit(page);
    for (const racer of racers) racer.close();
  });
}

test('a racer’s own stage hides the boards, keeps the result through a rematch, and replays it', async ({
  page,
  server,
}) => {
  const { room, host, racers } = await gather(server.url, ['Ann', 'Bo'], '/api/rooms', { seed: won.seed });
  await page.context().addCookies([{ name: 'fortyrace', value: `${host.guest.token}`, url: server.url }]);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.goto(`/r/${room.code}/stage`);
  await expect(items(page, 'Players')).toHaveCount(2);
  const animations = await countAnimations(page);
  host.send({ type: 'start' });
  await playLine(host, line.slice(0, 5));
  await expect(page.getByText('Boards are hidden while you race in this browser.')).toBeVisible();
  await expect(boards(page)).toHaveCount(0);
  host.send({ type: 'resign' });
  await expect(page.getByText(/\d+ in stock/).first()).toBeVisible();
  for (const racer of racers.slice(1)) await playLine(racer, line);
  await expect(headline(page)).toHaveText('Bo wins');
  host.send({ type: 'rematch', lobby: true });
  await host.reach('lobby');
  await expect.poll(animations).toBeGreaterThan(0);
  await expect(chart(page)).toBeVisible();
  await expect(headline(page)).toHaveText('Bo wins');
  for (const racer of racers) racer.close();

  await page.goto(`/r/${room.watchCode}/races/1`);
  await link(page, 'Replay on the big screen').click();
  const position = page.getByRole('slider', { name: 'Position' });
  await position.press('End');
  await expect(headline(page)).toHaveText('Bo wins');
  await position.press('Home');
  await expect(lanes(page)).toHaveText([/Ann\s*0$/, /Bo\s*0$/]);
  await expect(page.getByText('64 in stock')).toHaveCount(2);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(lanes(page).first()).toHaveText(/^1Bo\s*104$/);
});

test('a race in which nobody scored ends without an empty chart', async ({ page, server }) => {
  const { room, host, racers } = await gather(server.url, ['Ann', 'Bo'], '/api/rooms', { seed: won.seed });
  host.send({ type: 'start' });
  await host.play('draw');
  host.send({ type: 'end' });
  await host.reach('finished');
  await page.goto(`/r/${room.watchCode}/stage`, { waitUntil: 'networkidle' });
  await expect(headline(page)).toHaveText('No winner');
  await expect(chart(page)).toHaveCount(0);
  for (const racer of racers) racer.close();
});
