import type { Page } from '@playwright/test';
import { test as base } from '../fixtures';
import { Relay } from './relay';

/** Tests whose pages reach the server through a relay. */
export const test = base.extend<{ relay: Relay }>({
  relay: async ({ server }, use) => {
    const relay = await Relay.start(server.url);
    await use(relay);
    await relay.stop();
  },
  baseURL: ({ relay }, use) => use(relay.url),
});

/** Waits until the site is kept. */
export async function kept(page: Page): Promise<void> {
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated', null, {
    timeout: 20_000,
  });
}

/** Takes the signal away or gives it back, from the pages and from the service worker. */
export async function setSignal(page: Page, relay: Relay, on: boolean): Promise<void> {
  relay.state = on ? 'up' : 'down';
  relay.cut();
  await page.context().setOffline(!on);
}
