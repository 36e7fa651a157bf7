import { expect } from '../fixtures';
import { heading } from '../room/steps';
import { kept, test } from './fixtures';

/** Runs in the page. */
async function keptFonts(): Promise<string[]> {
  const requests = await (await caches.open((await caches.keys())[0] ?? '')).keys();
  return requests.flatMap(({ url }) => /static\/(.+)-\w+\.woff2$/.exec(url)?.[1] ?? []).sort();
}

test('a room’s address has the server’s status while it answers, and opens when it hangs', async ({ page, relay }) => {
  await page.goto('/');
  await kept(page);
  await page.evaluate(() => document.fonts.load('1em Fraunces', 'Zoë'));
  await expect.poll(() => page.evaluate(keptFonts)).toEqual(['fraunces', 'fraunces-accents']);
  expect((await page.goto('/r/BBBBBB'))?.status()).toBe(404);
  await page.goto('/daily');
  await expect(page.locator('meta[property="og:title"]')).toHaveAttribute('content', /daily deal/);

  relay.state = 'hanging';
  await page.goto('/');
  await expect(heading(page)).toContainText('One deal of solitaire');
  expect(await page.evaluate(async () => (await document.fonts.load('1em Fraunces')).length)).toBe(1);
  await page.goto('/r/BBBBBB');
  await expect(page.getByRole('navigation', { name: 'Site' })).toBeVisible();
});
