// Puts 100 racers on the stage, and prints its late frames and its memory from race to race: `npm run bench:stage`.

import { loadavg } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { expect, test } from '../e2e/fixtures';
import { lanes, won } from '../e2e/room/steps';
import { gather, names, playLine, type Racer } from '../e2e/stage/crowd';
import { asMoves } from '../src/rules/move';

const RACERS = 100;
const SECONDS = Number(process.env.STAGE_SECONDS ?? 60);
const RACES = Number(process.env.STAGE_RACES ?? 30);
/** The first races fill the caches of cards' pictures and of compiled code, so growth is counted from this one. */
const WARM_RACE = Math.ceil(RACES / 3);
const FRAME_MS = 1000 / 60;

const line = asMoves(won.moves);

test.use({ viewport: { width: 1920, height: 1080 } });

/** Each racer makes one move a second, at a moment of their own. They begin up to 60 moves apart in one winning line. */
async function race(racers: Racer[], seconds: number): Promise<void> {
  await Promise.all(
    racers.map(async (racer, i) => {
      const lead = (i * 37) % 60;
      await playLine(racer, line.slice(0, lead));
      const start = performance.now() + (1000 * i) / racers.length;
      for (const [n, move] of line.slice(lead, lead + seconds).entries()) {
        await pause(Math.max(0, start + 1000 * n - performance.now()));
        await racer.play(move);
      }
    }),
  );
}

/** Runs in the page. */
function recordFrames() {
  const gaps: number[] = [];
  const follow = (last?: number) =>
    requestAnimationFrame((now) => {
      if (last) gaps.push(now - last);
      follow(now);
    });
  follow();
  return gaps;
}

async function memoryOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  for (let i = 0; i < 2; i++) await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  await session.detach();
  return { megabytes: usedSize / 1e6, nodes, listeners: jsEventListeners };
}

test('frames', async ({ page, server }) => {
  const load = loadavg()[0]?.toFixed(1);
  const { room, host, racers } = await gather(server.url, names(RACERS), '/api/rooms', { seed: won.seed });
  await page.goto(`/r/${room.code}/stage`);
  host.send({ type: 'start' });
  await expect(lanes(page)).toHaveCount(RACERS);
  const recording = await page.evaluateHandle(recordFrames);
  await race(racers, SECONDS);
  const gaps = (await recording.jsonValue()).sort((a, b) => a - b);
  for (const racer of racers) racer.close();
  const late = gaps.filter((ms) => ms > 1.5 * FRAME_MS).length / gaps.length;
  const at = (share: number) => gaps[Math.ceil(share * gaps.length) - 1]?.toFixed(1);
  console.log(`Chromium ${page.context().browser()?.version()}, load average ${load} before`);
  console.log(`  ${(100 * late).toFixed(1)}% of ${gaps.length} frames late; p95 ${at(0.95)} ms, worst ${at(1)} ms`);
  expect(late).toBeLessThan(0.05);
});

test('memory', async ({ page, server }) => {
  const { room, host, racers } = await gather(server.url, names(RACERS), '/api/rooms', { seed: won.seed });
  await page.goto(`/r/${room.code}/stage`);
  const samples = [];
  for (let n = 1; n <= RACES; n++) {
    host.send({ type: 'start' });
    await race(racers, 3);
    host.send({ type: 'end' });
    // Playwright's own queries keep the elements that they find, which would count as the page's.
    await page.waitForFunction(
      (race) => !!document.querySelector('.chart') && document.querySelector('header')?.textContent?.includes(race),
      `Race ${n}`,
    );
    const { megabytes, nodes, listeners } = await memoryOf(page);
    samples.push({ megabytes, nodes });
    console.log(`  after race ${n}: heap ${megabytes.toFixed(2)} MB, ${nodes} nodes, ${listeners} listeners`);
    // One player may open only so many large rooms in an hour.
    racers[n % RACERS]?.send({ type: 'rematch', sameDeal: true, lobby: true });
    await Promise.all(racers.map((racer) => racer.reach('lobby')));
  }
  for (const racer of racers) racer.close();
  const [warm, last] = [samples[WARM_RACE - 1], samples.at(-1)];
  if (!warm || !last) throw new Error('No race was run.');
  expect(last.megabytes / warm.megabytes).toBeLessThan(1.15);
  expect(last.nodes / warm.nodes).toBeLessThan(1.15);
});
