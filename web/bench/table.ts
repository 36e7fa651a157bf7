// Plays the four-deck game with the CPU throttled, and prints how fast the table answers: `npm run bench`.

import { loadavg } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { test } from '../e2e/fixtures';
import { wonGame } from '../e2e/table/situations';
import { type Point, TablePage } from '../e2e/table/table';
import { ends, isTransfer } from '../src/rules/move';
import { numbered } from '../src/rules/position';

const THROTTLE = 4;
const MOVES = 120;
const DRAG_FRAMES = 15;
const FRAME_MS = 1000 / 60;
/** Between moves: a very fast player. */
const PACE_MS = 250;

const SCREENS = {
  phone: { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  laptop: { viewport: { width: 1440, height: 900 } },
};

/** Runs in the page. */
function measure() {
  // By the time of each input that makes a move, how long until the next frame was on the screen.
  const answers = new Map<number, number>();
  const frames: number[] = [];
  let dragging = false;
  const key = (time: number) => Math.round(time);
  // The browser reports nothing under 16 ms, so that is what an unreported input counts as.
  const expectAnswer = (event: Event) => answers.set(key(event.timeStamp), 16);
  const onStock = (event: Event) => (event.target as HTMLElement).dataset.pile === 'stock';
  addEventListener('pointerdown', (event) => onStock(event) && expectAnswer(event), true);
  // Frames are asked for only during a drag, as asking is work for the page too.
  const follow = (last?: number) =>
    requestAnimationFrame((now) => {
      if (!dragging) return;
      if (last) frames.push(now - last);
      follow(now);
    });
  addEventListener('pointermove', () => {
    if (dragging || !document.querySelector('.dragged')) return;
    dragging = true;
    follow();
  });
  addEventListener('pointerup', (event) => {
    if (dragging) expectAnswer(event);
    dragging = false;
  });
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) {
      const known = answers.get(key(startTime));
      if (known) answers.set(key(startTime), Math.max(known, duration));
    }
  }).observe({ type: 'event', durationThreshold: 16 } as PerformanceObserverInit);
  return () => ({ answers: [...answers.values()], frames });
}

function summary(times: number[]): string {
  const sorted = [...times].sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1);
  return `p50 ${at(0.5)} ms, p95 ${at(0.95)} ms, worst ${at(1)} ms, of ${times.length}`;
}

/** Runs in a blank page: the least that any table could do. */
function bareSquare() {
  document.head.innerHTML = '<meta name="viewport" content="width=device-width">';
  document.body.style.cssText = 'margin: 0; height: 100vh; background: green; touch-action: none; user-select: none';
  const square = document.body.appendChild(document.createElement('div'));
  square.style.cssText = 'width: 50px; height: 70px; background: white; will-change: transform';
  document.body.onpointermove = ({ clientX, clientY }) => {
    square.className = 'dragged';
    square.style.transform = `translate(${clientX}px, ${clientY}px)`;
  };
  document.body.onpointerup = () => {
    square.animate({ transform: [square.style.transform, 'none'] }, 200);
    square.className = square.style.transform = '';
  };
}

/** Slows the page down, and returns what prints its times from then on. */
async function throttle(page: Page, title: string): Promise<() => Promise<void>> {
  const before = loadavg()[0]?.toFixed(1);
  const results = await page.evaluateHandle(measure);
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: THROTTLE });
  return async () => {
    const { answers, frames } = await results.evaluate((read) => read());
    const late = frames.filter((ms) => ms > 1.5 * FRAME_MS).length / frames.length;
    const version = page.context().browser()?.version();
    console.log(`${title}: Chromium ${version}, CPU throttled ${THROTTLE}×, load average ${before} before`);
    console.log(`  input to painted frame: ${summary(answers)}`);
    console.log(`  frame while dragging:   ${summary(frames)}; ${(100 * late).toFixed(1)}% late`);
  };
}

/** A drag, or with nowhere to go a click. */
async function gesture(table: TablePage, a: Point, b: Point | undefined): Promise<void> {
  await table.pointer('down', a);
  // Like a real hand, the pointer doesn't wait for the page.
  const sent = [];
  for (let i = 1; b && i <= DRAG_FRAMES; i++) {
    const share = i / DRAG_FRAMES;
    sent.push(table.pointer('move', { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }));
    await pause(FRAME_MS);
  }
  await Promise.all([...sent, table.pointer('up', b ?? a)]);
  await pause(PACE_MS);
}

for (const [name, screen] of Object.entries(SCREENS)) {
  const input = name === 'phone' ? 'touch' : 'mouse';

  test(`${name}, the table`, async ({ visitor }) => {
    const game = wonGame('forty-thieves-4');
    const [start, end] = [game[0], game[MOVES]];
    if (!start || !end) throw new Error('The record is too short.');
    const table = new TablePage(await visitor(screen), input);
    await table.open(start);
    const report = await throttle(table.page, test.info().title);
    for (const [n, move] of end.moves.entries()) {
      const [from, to] = isTransfer(move) ? ends(numbered((game[n] ?? start).position, move)) : [];
      await gesture(table, await table.pointAt(from ?? 'stock'), to ? await table.pointAt(to) : undefined);
    }
    await table.expectShows(end);
    await report();
  });

  test(`${name}, a bare square`, async ({ visitor }) => {
    const table = new TablePage(await visitor(screen), input);
    await table.page.evaluate(bareSquare);
    const report = await throttle(table.page, test.info().title);
    for (let n = 0; n < MOVES / 2; n++) await gesture(table, { x: 20, y: 20 }, { x: 245, y: 245 });
    await report();
  });
}
