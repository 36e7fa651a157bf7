import type { Page } from '@playwright/test';
import { expect } from '../fixtures';
import { button, host, lanes, resign, seatOf, start, test } from './steps';

test('a host with only bots: a bad seed holds the start, chat stays in reach, and the lobby comes back', async ({
  page,
}) => {
  await host(page, 'Ann');
  for (let bots = 0; bots < 7; bots++) await button(page, 'Add easy bot').click();
  const seed = page.getByLabel('Deal number');
  await page.getByText('More settings').click();
  await seed.fill('8x3');
  await button(page, 'Start the race').click();
  await expect(seed).toBeFocused();
  await expect(seed).toHaveAccessibleDescription(/whole number/);
  await seed.fill('#1,083');
  await start(page);
  await expect(page).toHaveTitle(/#1083/);

  const message = page.getByLabel('Message');
  await expect(lanes(page).last()).toBeInViewport();
  await expect(message).toBeInViewport({ ratio: 1 });
  await message.fill('Good ga');
  await resign(page);
  await message.focus();
  // This stands for a rival's press, which moves no focus here.
  await button(page, 'Back to the lobby').dispatchEvent('click');
  await expect(page.getByText('Start when you like.')).toBeVisible();
  await page.keyboard.type('me');
  await expect(message).toHaveValue('Good game');
});

/** Joins the room as a rival who starts the race once they are its host, and then goes. A bare socket is never late for that. */
async function comeAndGo(rival: Page, code: string, how: 'drop in the countdown' | 'leave at the deal'): Promise<void> {
  await rival.evaluate(
    ({ code, drops }) => {
      const socket = new WebSocket(`ws://${location.host}/ws/${code}`);
      socket.onmessage = ({ data }) => {
        const { type, room } = JSON.parse(data);
        if (room?.phase === 'lobby' && room.players.length === 2) socket.send('{"type":"start"}');
        if (room?.phase === 'countdown' && drops) socket.close();
        if (type === 'deal') socket.send('{"type":"leave"}');
      };
    },
    { code, drops: how === 'drop in the countdown' },
  );
}

test('a quick match goes on looking when its rival goes, and a rematch starts nobody alone', async ({
  page: ann,
  visitor,
}) => {
  const bo = await visitor();
  await bo.goto('/healthz');
  await bo.request.post('/api/players', { data: { name: 'Bo' } });
  await ann.goto('/');
  await ann.getByRole('combobox', { name: 'Game' }).selectOption('forty-thieves');
  await button(ann, 'Quick match').click();
  await button(ann, 'Wait for people').click();
  const meet = async (how: Parameters<typeof comeAndGo>[2]) => {
    await button(ann, 'Watch instead').click();
    await expect(button(ann, 'Start the race')).toBeHidden();
    await comeAndGo(bo, ann.url().slice(-6), how);
    await expect(seatOf(ann, 'Bo').filter({ hasText: 'Host' })).toBeVisible();
    await button(ann, 'Take a seat').click();
  };

  await meet('drop in the countdown');
  await expect(ann.getByText('The race is off')).toBeVisible();
  await expect(ann.getByText('Looking for rivals…')).toBeVisible();

  await meet('leave at the deal');
  await resign(ann);
  await button(ann, 'Rematch').click();
  await expect(ann.getByText('The rivals have gone.')).toBeVisible();
  const room = ann.url();
  await button(ann, 'New rivals').click();
  await expect(ann).not.toHaveURL(room);
});
