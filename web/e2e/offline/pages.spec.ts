import { expect } from '../fixtures';
import { heading } from '../room/steps';
import { kept, test } from './fixtures';

test('a room’s address has the server’s status while it answers, and opens when it hangs', async ({ page, relay }) => {
  await page.goto('/');
  await kept(page);
  expect((await page.goto('/r/BBBBBB'))?.status()).toBe(404);
  await page.goto('/daily');
  await expect(page.locator('meta[property="og:title"]')).toHaveAttribute('content', /daily deal/);

  relay.state = 'hanging';
  await page.goto('/');
  await expect(heading(page)).toContainText('One deal of solitaire');
  expect(await page.evaluate(async () => (await document.fonts.load('1em Fraunces')).length)).toBe(1);
  const typeface = (await page.locator('link[as=font]').getAttribute('href')) ?? '';
  expect(await page.evaluate(async (path) => (await caches.match(path))?.ok, typeface)).toBe(true);
  await page.goto('/r/BBBBBB');
  await expect(page.getByRole('navigation', { name: 'Site' })).toBeVisible();
});
