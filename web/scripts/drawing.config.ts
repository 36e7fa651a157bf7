import { defineConfig } from '@playwright/test';
import scripts from './config';

// The artwork, the fonts and the icons need no server, so the program is not built for them.
export default defineConfig({
  ...scripts,
  testMatch: ['scripts/artwork.ts', 'scripts/fonts.ts', 'scripts/icons.ts'],
  globalSetup: undefined,
});
