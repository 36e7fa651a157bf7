import { defineConfig } from '@playwright/test';
import scripts from './config';

// The artwork and the icons need no server, so the program is not built for them.
export default defineConfig({
  ...scripts,
  testMatch: ['scripts/artwork.ts', 'scripts/icons.ts'],
  globalSetup: undefined,
});
