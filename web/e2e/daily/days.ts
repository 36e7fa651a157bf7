import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Daily, Room } from '../../src/protocol';
import { test as base, expect } from '../fixtures';
import { Server } from '../server';

export const morning = '--now=2028-02-28T09:00:00Z';
export const nextDay = '--now=2028-02-29T00:31:00Z';

/** Tests on a server whose clock each restart can set, beginning in the morning. */
export const test = base.extend<object, { clockedBinary: string }>({
  contextOptions: { reducedMotion: 'reduce' },
  clockedBinary: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'fortyrace-bin-'));
      const binary = join(folder, 'clocked');
      execFileSync('go', ['build', '-o', binary, './clocked'], { cwd: import.meta.dirname, stdio: 'inherit' });
      await use(binary);
      rmSync(folder, { recursive: true });
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  server: [
    async ({ store, clockedBinary }, use) => {
      const server = await Server.start(store, [morning], clockedBinary);
      await use(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],
});

/** Reads the day's winning line in tomorrow's archive, and returns to the morning. */
export async function foresee(server: Server): Promise<string[]> {
  const read = async () => (await (await fetch(`${server.url}/api/daily?date=2028-02-28`)).json()) as Daily;
  while (!(await read()).commitment);
  await server.restart(nextDay);
  const { line = [] } = await read();
  await server.restart(morning);
  return line;
}

/** A browser without the app, which plays over bare sockets as whoever its cookie names. */
export class Device {
  private readonly games: Promise<void>[] = [];

  private constructor(private readonly page: Page) {}

  static async on(page: Page): Promise<Device> {
    await page.goto('/healthz');
    return new Device(page);
  }

  async post<T>(path: string, data = {}): Promise<T> {
    const response = await this.page.request.post(path, { data });
    await expect(response).toBeOK();
    return response.json();
  }

  /** Begins making moves in the day's attempt, to resign it after them or leave it running. */
  async play(moves: readonly string[], then: 'resign' | 'leave'): Promise<void> {
    const { code } = await this.post<Room>('/api/daily/attempts');
    // Nothing may follow a draw in its message.
    const messages = moves.join(' ').split(/(?<=draw) /);
    const game = await this.page.evaluateHandle(
      async ({ code, messages, resign }) => {
        const socket = new WebSocket(`ws://${location.host}/ws/${code}`);
        let seq = 0;
        const over = new Promise<void>((resolve, reject) => {
          socket.onclose = () => resolve();
          socket.onerror = () => reject(new Error('the socket failed'));
          socket.onmessage = ({ data }) => {
            const { type, message, board, room } = JSON.parse(data);
            if (type === 'reject' || type === 'error') reject(new Error(message));
            if (room?.phase === 'finished') socket.close();
            if (!board && type !== 'ack') return;
            const next = messages[seq++];
            if (next) socket.send(JSON.stringify({ type: 'move', seq, moves: next.split(' ') }));
            else if (resign) socket.send('{"type":"resign"}');
            else socket.close();
          };
        });
        await Promise.race([over, new Promise((opened) => socket.addEventListener('open', opened))]);
        return { over };
      },
      { code, messages, resign: then === 'resign' },
    );
    this.games.push(game.evaluate(({ over }) => over));
  }

  async done(): Promise<void> {
    await Promise.all(this.games);
  }
}

/** The start of a line, up to the move that sends a number of cards home. */
export function until(line: readonly string[], home: number): string[] {
  const homing = line.flatMap((move, i) => (/-f/.test(move) ? [i] : []));
  return line.slice(0, (homing[home - 1] ?? -1) + 1);
}
