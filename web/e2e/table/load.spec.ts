import { expect, test } from '../fixtures';
import { TablePage } from './table';

test('a first visit loads at most 150 KB with the card faces, and a second almost nothing', async ({ page }) => {
  const table = new TablePage(page);
  const network = await page.context().newCDPSession(page);
  await network.send('Network.enable');
  let bytes = 0;
  network.on('Network.loadingFinished', ({ encodedDataLength }) => {
    bytes += encodedDataLength;
  });
  const visit = async () => {
    bytes = 0;
    await page.goto('/');
    await page.getByRole('main').getByRole('link', { name: 'Play alone' }).click();
    await table.settled();
    return bytes;
  };
  const [first, second] = [await visit(), await visit()];
  console.log(`From the home page to a dealt game: ${first} bytes, and ${second} the second time.`);
  expect(first).toBeGreaterThan(50_000);
  expect(first).toBeLessThanOrEqual(150_000);
  expect(second).toBeLessThan(10_000);
});
