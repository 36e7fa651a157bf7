import type { Page } from '@playwright/test';
import { expect, test } from '../fixtures';
import { Server } from '../server';

const nameField = (page: Page) => page.getByRole('textbox', { name: /name/i });

async function register(page: Page, url: string, name: string): Promise<void> {
  await page.goto(`${url}/rules`);
  await page.evaluate((name) => fetch('/api/players', { method: 'POST', body: JSON.stringify({ name }) }), name);
}

async function expectGuest(page: Page, url: string, name: string): Promise<void> {
  await page.goto(`${url}/me`);
  await expect(nameField(page)).toHaveValue(name);
}

test('two installations on one host name keep their guests apart', async ({ page, context, server }) => {
  const other = await Server.start();
  try {
    // The browser starts with only the cookie that the first release sets.
    await register(page, server.url, 'Ann');
    await context.clearCookies({ name: /^fortyrace-/ });
    await register(page, other.url, 'Ben');
    await expectGuest(page, server.url, 'Ann');
    await expectGuest(page, other.url, 'Ben');

    // A third installation, of that release, takes the cookie over.
    const taken = { name: 'fortyrace', value: `${crypto.randomUUID()}.SECRET` };
    await context.addCookies([{ ...taken, url: server.url, httpOnly: true }]);
    await expectGuest(page, server.url, 'Ann');
    await expectGuest(page, other.url, 'Ben');
    expect(await context.cookies()).toContainEqual(expect.objectContaining(taken));
  } finally {
    await other.stop();
  }
});
