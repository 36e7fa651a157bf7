import { defineConfig } from '@playwright/test';

// Unit tests sit beside their code and need no browser; Playwright is only the runner.
export default defineConfig({ testDir: 'src', testMatch: '*.test.ts', forbidOnly: true, workers: 1, timeout: 120_000 });
