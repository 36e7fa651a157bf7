import { type BrowserContext, type BrowserContextOptions, test as base, expect, type Page } from '@playwright/test';
import { Server, type Store } from './server';

export { expectAccessible } from './accessibility';
export { expect };

interface TestFixtures {
  /** Opens a page in a browser of its own: another person, with their own cookie. */
  visitor: (options?: BrowserContextOptions) => Promise<Page>;
  /** Uncaught errors and breaches of the content security policy. Any of them fails the test. */
  faults: string[];
}

interface WorkerFixtures {
  store: Store;
  /** Shared by the tests of a worker, and the base of relative addresses. Whoever kills it restarts it. */
  server: Server;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  store: ['embedded', { scope: 'worker', option: true }],
  server: [
    async ({ store }, use) => {
      const server = await Server.start(store);
      await use(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ server }, use) => use(server.url),
  faults: async ({ baseURL }, use) => {
    const faults: string[] = [];
    await use(faults);
    expect(faults, `faults in the pages of ${baseURL}`).toEqual([]);
  },
  context: ({ context, faults }, use) => use(reportFaults(context, faults)),
  visitor: async ({ browser, baseURL, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = reportFaults(await browser.newContext({ baseURL, ...options }), faults);
      contexts.push(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

function reportFaults(context: BrowserContext, faults: string[]): BrowserContext {
  context.on('weberror', (fault) => faults.push(fault.error().stack ?? fault.error().message));
  context.on('console', (line) => {
    if (line.text().includes('Content Security Policy')) faults.push(line.text());
  });
  return context;
}
