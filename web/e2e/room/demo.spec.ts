import { expect } from '../fixtures';
import { button, test } from './steps';

test('the home page shows a demo race that needs no server, and is still for those who want no motion', async ({
  page,
}) => {
  await page.clock.install();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('/');
  const demo = page.getByRole('region', { name: 'A demo race' });
  await expect(demo).toContainText('Demo Three bots');
  await expect(demo.getByRole('figure')).toBeVisible();
  await page.context().setOffline(true);
  const counts = demo.getByRole('list');
  const before = (await counts.textContent()) ?? '';
  await page.clock.runFor(6000);
  await expect(counts).toHaveText(before);
  await button(page, 'Play the demo').click();
  await expect
    .poll(async () => {
      await page.clock.runFor(1200);
      return counts.textContent();
    })
    .not.toBe(before);
});
