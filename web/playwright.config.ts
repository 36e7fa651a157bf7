import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/chromium';

// Node 20 has a WebSocket only behind a flag. The workers, which play by plain sockets, inherit this.
if (!('WebSocket' in globalThis))
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --experimental-websocket`;

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/build.ts',
  forbidOnly: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: { launchOptions, actionTimeout: 30_000, screenshot: 'only-on-failure' },
});
