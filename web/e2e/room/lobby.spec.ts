import { lanHost } from '../chromium';
import { expect, expectAccessible } from '../fixtures';
import {
  accept,
  button,
  expectAccessibleInBothThemes,
  heading,
  host,
  laneOf,
  link,
  play,
  playByHand,
  resign,
  seatOf,
  start,
  table,
  test,
  won,
} from './steps';

test('inviting, copying the link, playing and checking the commitment work on plain HTTP away from localhost', async ({
  visitor,
  server,
}) => {
  const baseURL = server.url.replace('127.0.0.1', lanHost);
  const ann = await visitor({ baseURL });
  await playByHand(ann);
  await ann.goto('/');
  expect(await ann.evaluate(() => isSecureContext || 'clipboard' in navigator)).toBe(false);
  await button(ann, 'Race friends').click();
  await button(ann, 'Copy').click();
  await ann.getByLabel('Message').focus();
  await ann.keyboard.press('ControlOrMeta+V');
  const invitation = await ann.getByLabel('Message').inputValue();
  expect(invitation).toBe(ann.url());
  await button(ann, 'QR code').click();
  await expect(ann.getByRole('img', { name: `QR code for ${invitation}` })).toBeVisible();
  await expectAccessible(ann);
  await button(ann, 'Close').click();

  const guest = await visitor({ baseURL });
  await guest.goto(invitation);
  const suggested = await guest.getByLabel('Your name', { exact: true }).inputValue();
  await expectAccessible(guest);
  await button(guest, 'Take a seat').click();
  await expect(seatOf(ann, suggested).last()).toContainText('Not ready');
  await button(ann, 'Start the race').click();
  await play(ann, ['draw']);
  for (const page of [guest, ann]) await resign(page);
  await expect(ann.getByText('Fair deal, checked by your browser')).toBeVisible();
  await ann.reload();
  await ann.getByText('How the deal was locked in').click();
  await expect(ann.getByText('Fair deal')).toHaveCount(0);
  await expect(ann.getByText('this page first saw the commitment after the race')).toBeVisible();
});

test('the countdown shows the rivals, whether the deal is winnable, and the commitment on request', async ({
  page,
}) => {
  const { code } = await host(page, 'Ann', { seed: '', proven: false, countdownSeconds: 60 });
  await button(page, 'Add easy bot').click();
  await expect(seatOf(page, 'bot')).toBeVisible();
  await button(page, 'Start the race').click();
  await expect(page.getByRole('timer')).toHaveText(/^[1-6]\d$/);
  const { commitment } = await (await page.request.get(`/api/rooms/${code}`)).json();
  await expect(page.getByRole('list', { name: 'Rivals' }).getByRole('listitem')).toHaveText([/bot/]);
  await expect(page.getByRole('main')).toContainText('May not be winnable');
  await expect(page.getByText(commitment)).toBeHidden();
  await page.getByText('Fair deal').click();
  await expect(page.getByText(commitment)).toBeVisible();
  await expectAccessible(page);
});

test('a host on localhost hands out the address that the server names for friends', async ({ page }) => {
  await page.route('/api/server', async (route) => {
    const json = { ...(await (await route.fetch()).json()), inviteUrl: 'http://192.168.1.4:8080' };
    await route.fulfill({ json });
  });
  const { code } = await host(page, 'Ann');
  await expect(page.getByLabel('Invite link')).toHaveValue(`http://192.168.1.4:8080/r/${code}`);
});

test('the join box takes a code in any case, and explains one that leads nowhere', async ({ page: ann, visitor }) => {
  const { code } = await host(ann, 'Sam');
  const sam = await visitor();
  await sam.goto('/');
  const box = sam.getByLabel('Room code or link');
  await box.fill('AAA-AAA');
  await box.press('Enter');
  await expect(sam.getByRole('alert')).toContainText(/room/i);
  await expectAccessibleInBothThemes(sam);
  await box.fill(` ${code.slice(0, 3)} – ${code.slice(3)} `.toLowerCase());
  await box.press('Enter');
  await sam.getByLabel('Your name', { exact: true }).fill('Sam');
  await sam.keyboard.press('Enter');
  await expect(seatOf(ann, 'Sam (2)')).toBeVisible();
});

test('everyone sees the settings change, and one that can’t be is explained and holds the start', async ({
  page: ann,
  visitor,
}) => {
  const { code } = await host(ann, 'Ann', { seed: '' });
  const bo = await accept(await visitor(), `/r/${code}`, 'Bo');
  const seen = bo.getByRole('region', { name: 'Settings' });
  await ann.getByText('More settings').click();
  await ann.setViewportSize({ width: 900, height: 800 });
  const format = ann.getByLabel('Format');
  const { width } = (await format.boundingBox()) ?? { width: 0 };
  expect(width, 'room for “Clear the deal” beside the chat').toBeGreaterThanOrEqual(160);
  await ann.getByLabel('Variant').selectOption('lower-48');
  await expect(heading(bo)).toHaveText('Lower 48');
  await ann.getByLabel('Variant').selectOption('custom');
  await ann.getByLabel('Columns').selectOption('9');
  await expect(seen).toContainText('9 columns of 5');
  await format.selectOption('sprint');
  await expect(seen).toContainText('Most cards home in 5 minutes');
  await ann.getByLabel('Style').selectOption('strict');
  await ann.getByRole('combobox', { name: 'Deal', exact: true }).selectOption('hard');
  await expect(seen).toContainText(/Strict.*Winnable, hard/);

  await ann.getByLabel('Seats').fill('1');
  await ann.keyboard.press('Enter');
  await expect(ann.getByText('2 seats are taken')).toBeVisible();
  await ann.getByText('More settings').click();
  await button(ann, 'Start the race').click();
  await expect(ann.getByLabel('Seats')).toBeFocused();
  await expect(bo.getByRole('heading', { name: 'Players' })).toContainText('2 of 100');

  await button(bo, 'Ready').click();
  await expect(seatOf(ann, 'Bo')).toContainText('Ready');
  await expectAccessibleInBothThemes(ann);
  await button(bo, 'Watch instead').click();
  await expect(seatOf(ann, 'Bo')).toContainText('Watching');
  await button(bo, 'Take a seat').click();
  await expect(seatOf(ann, 'Bo')).toContainText('Not ready');
});

test('the host locks the room, hands over, removes a player and adds time', async ({ page: ann, visitor }) => {
  const { code } = await host(ann, 'Ann');
  const bo = await accept(await visitor(), `/r/${code}`, 'Bo');
  await ann.getByText('More settings').click();
  await ann.getByLabel('Lock the room').click();
  await expect(bo.getByText('Locked to newcomers')).toBeVisible();
  const cy = await visitor();
  await cy.goto(`/r/${code}`);
  await expect(heading(cy)).toHaveText('The room is locked');
  await expect(link(cy, 'Watch')).toBeVisible();

  await button(ann, 'Manage Bo').click();
  await button(ann, 'Make host').click();
  await button(bo, 'Manage Ann').click();
  await button(bo, 'Remove from the room').click();
  await expect(heading(ann)).toHaveText('You are out of this room');
  await expect(ann.getByRole('alert')).toContainText('The host removed you.');
  await ann.reload();
  await expect(ann.getByRole('alert')).toContainText('The host removed you');
  await link(ann, 'Watch').click();
  await expect(ann.getByText('The host removed you, so you can only watch.')).toBeVisible();
  await expect(button(ann, /^React with/)).toHaveCount(0);
  await ann.close();

  await start(bo);
  await button(bo, 'Add 5 min').click();
  await expect(bo.locator('.play-status').getByRole('timer')).toContainText(/2[45]:\d\d/);
});

test('chat is inert as markup, can be muted, and opens to spectators when the host allows', async ({
  page: ann,
  visitor,
}) => {
  const { code } = await host(ann, 'Ann');
  const bo = await accept(await visitor(), `/r/${code}`, '<b>Bo</b>');
  const fan = await visitor();
  await fan.goto(`/r/${code}/watch`);
  await expect(fan.getByText('The host has not opened the chat')).toBeVisible();
  await expect(ann.getByText('1 spectator')).toBeVisible();

  // Reactions fade by the page's clock, which stands still while they are looked for.
  await ann.clock.install();
  await ann.clock.pauseAt(Date.now() + 60_000);
  await button(bo, /^React with/)
    .first()
    .click();
  await expect(ann.locator('.reactions')).toContainText('<b>Bo</b>');
  await ann.clock.resume();

  const markup = '<img src=x onerror=alert(1)>';
  await bo.getByLabel('Message').fill(markup);
  await button(bo, 'Send').click();
  await expect(ann.getByRole('log')).toContainText(`<b>Bo</b> ${markup}`);
  await button(ann, 'Mute <b>Bo</b>').click();

  await ann.getByText('More settings').click();
  await ann.getByLabel('Let spectators chat').click();
  await button(fan, 'Join the chat').click();
  await fan.getByLabel('Message').fill('Good luck');
  await button(fan, 'Send').click();
  await expect(ann.getByRole('log')).toContainText('spectator Good luck');
  await expect(ann.getByRole('log')).not.toContainText(markup);
  await button(ann, 'Mute all').click();
  await expect(ann.getByRole('log')).toHaveText('Chat and reactions are muted.');
});

test('quick match lists its room, and starts by itself when a second player comes', async ({ page: ann, visitor }) => {
  await ann.goto('/');
  await ann.getByRole('combobox', { name: 'Game' }).selectOption('forty-nine');
  await button(ann, 'Quick match').click();
  await button(ann, 'Wait for people').click();
  await expect(ann.getByText('Looking for rivals…')).toBeVisible();
  await expect(ann.getByLabel('Message')).toBeHidden();
  const bo = await visitor();
  await bo.goto('/');
  await bo.getByRole('listitem').filter({ hasText: 'Forty-Nine' }).getByRole('link', { name: 'Join' }).click();
  await Promise.all([ann.getByText('Starting in').waitFor(), button(bo, 'Take a seat').click()]);
  await expect(table(ann)).toBeVisible();
});

test('someone who chooses to wait in a quick match gets no bots, but is offered one, which is labelled', async ({
  page,
}) => {
  await page.clock.install();
  await page.goto('/');
  await page.getByRole('combobox', { name: 'Game' }).selectOption('lower-48');
  await button(page, 'Quick match').click();
  await expect(page.getByText('Looking for rivals…')).toBeVisible();
  await expect(page.getByText('Bots join in')).toBeVisible();
  await button(page, 'Wait for people').click();
  await page.reload();
  await expect(page.getByText('Looking for rivals…', { exact: true })).toBeVisible();
  await page.clock.fastForward('00:06');
  await expect(page.getByText('Race a bot?')).toBeVisible();
  await button(page, 'Add easy bot').click();
  await expect(laneOf(page, 'Easy bot').getByText('bot', { exact: true })).toBeVisible();
  await resign(page);
  await expect(page.getByRole('table', { name: 'Standings' })).toContainText('Easy botbot');
  const first = page.url();
  await button(page, 'New rivals').click();
  await expect(page.getByText('Looking for rivals…')).toBeVisible();
  expect(page.url()).not.toBe(first);
});

test('a last call is shown to those who still play', async ({ page: ann, visitor }) => {
  const { code } = await host(ann, 'Ann', { format: 'first-to', target: 1, lastCallSeconds: 300 });
  const bo = await accept(await visitor({ viewport: { width: 360, height: 640 } }), `/r/${code}`, 'Bo');
  await start(ann, bo);
  await play(ann, won.moves.slice(0, 1));
  await expect(bo.getByRole('alert')).toContainText(/Someone’s done! The race ends in [345]:\d\d/);
  await button(bo, /^2nd.*Standings and chat/).click();
  await expect(laneOf(bo, 'Ann')).toContainText('Got there');
  await expectAccessible(bo);
});
