import { defineConfig } from '@playwright/test';
import tests from '../playwright.config';

// The benchmark and the screenshots use the browser tests' server and browser, but are no part of the tests.
export default defineConfig({
  ...tests,
  testDir: '..',
  testMatch: ['bench/*.ts', 'scripts/screenshots.ts'],
  globalSetup: '../e2e/build.ts',
  outputDir: '../test-results',
  projects: undefined,
  timeout: 600_000,
});
