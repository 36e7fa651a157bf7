import { expect } from '../fixtures';
import { button, expectAccessibleInBothThemes, host, test } from './steps';

test('a lobby shows 24 people without scrolling, on a phone, a laptop and a projector', async ({ page, visitor }) => {
  const { code } = await host(page, 'Ann', { seats: 24 });
  const crowd = await visitor();
  await crowd.goto('/healthz');
  for (let i = 1; i < 24; i++) {
    await crowd.request.post('/api/players', { data: { name: `Friend ${i}` } });
    await crowd.evaluate(
      ([code, ready]) =>
        new Promise((seated) => {
          const socket = new WebSocket(`ws://${location.host}/ws/${code}`);
          const sit = () => seated(socket.send(JSON.stringify({ type: 'ready', ready })));
          socket.addEventListener('message', sit, { once: true });
        }),
      [code, i % 2 === 0] as const,
    );
  }
  const seats = page.getByRole('list', { name: 'Players' }).getByRole('listitem');
  await expect(seats).toHaveCount(24);
  for (const viewport of [
    { width: 390, height: 844 },
    { width: 1920, height: 1080 },
    { width: 1366, height: 768 },
  ]) {
    await page.setViewportSize(viewport);
    await expect(seats.last()).toBeInViewport({ ratio: 1 });
    await expect(button(page, 'Start the race')).toBeInViewport({ ratio: 1 });
  }
  await expectAccessibleInBothThemes(page);
});
