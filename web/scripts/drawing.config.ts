import { defineConfig } from '@playwright/test';
import scripts from './config';

// These scripts need no server, so the program is not built for them.
export default defineConfig({
  ...scripts,
  testMatch: ['scripts/artwork.ts', 'scripts/fonts.ts', 'scripts/icons.ts', 'scripts/winRates.ts'],
  globalSetup: undefined,
});
