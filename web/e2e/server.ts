import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { collect, freePort, kill } from './programs';

export type Store = 'embedded' | 'redis';

/** The real program on a free loopback port, with a store of its own. */
export class Server {
  private program?: ChildProcess;
  private redis?: ChildProcess;
  private readonly folder = mkdtempSync(join(tmpdir(), 'fortyrace-data-'));
  private flags: string[] = [];
  url = '';

  private constructor(private readonly binary: string) {}

  static async start(
    store: Store = 'embedded',
    flags: string[] = [],
    binary = process.env.E2E_BINARY,
  ): Promise<Server> {
    const server = new Server(binary ?? 'fortyrace');
    const address = `127.0.0.1:${await freePort()}`;
    const storage = store === 'redis' ? ['--redis', await server.startRedis()] : ['--data', server.folder];
    server.url = `http://${address}`;
    server.flags = ['--addr', address, ...storage, '--deal-pool', '0', ...flags];
    await server.restart().catch(async (error) => {
      await server.stop();
      throw error;
    });
    return server;
  }

  /** Ends the program as `kill -9` does, leaving its store. */
  kill(): Promise<void> {
    return kill(this.program);
  }

  /** Starts the program on the same port and store, and waits until it serves. */
  async restart(...moreFlags: string[]): Promise<void> {
    await this.kill();
    const program = spawn(this.binary, [...this.flags, ...moreFlags]);
    this.program = program;
    const output = collect(program);
    const ready = async () => ((await fetch(`${this.url}/readyz`).catch(() => null))?.ok ? 'ready' : output());
    await expect.poll(ready, { timeout: 60_000, intervals: [50] }).toBe('ready');
  }

  async stop(): Promise<void> {
    await this.kill();
    await kill(this.redis);
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async startRedis(): Promise<string> {
    const port = String(await freePort());
    const flags = ['--bind', '127.0.0.1', '--port', port, '--dir', this.folder, '--appendonly', 'yes'];
    this.redis = spawn('redis-server', flags);
    await expect.poll(collect(this.redis), { timeout: 60_000, intervals: [50] }).toContain('Ready to accept');
    return `redis://127.0.0.1:${port}`;
  }
}
