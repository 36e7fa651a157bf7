import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import type { Guest, Recovery } from '../../src/protocol';
import { asMoves } from '../../src/rules/move';
import { expect, expectAccessible } from '../fixtures';
import { accept, button, end, heading, host, link, play, start, table, test, won } from '../room/steps';
import { after, dealt } from '../table/situations';
import { TablePage } from '../table/table';

const me = async (page: Page) => (await page.evaluate(async () => (await fetch('/api/me')).json())) as Guest;
const rows = (page: Page, list: string) => page.getByRole('list', { name: list }).getByRole('listitem');
const confirm = (page: Page, action: string) =>
  page.getByRole('dialog').getByRole('button', { name: action, exact: true }).click();

/** Passkeys need a host name, which the other tests' address lacks. */
const atLocalhost = test.extend({ baseURL: ({ server }, use) => use(server.url.replace('127.0.0.1', 'localhost')) });

const offer = (page: Page) => page.getByRole('complementary', { name: 'Keep your games' });

async function winAlone(page: Page): Promise<void> {
  const moves = asMoves(won.moves);
  await new TablePage(page).open(after(dealt('forty-and-eight', won.seed), ...moves.slice(0, -1)), {
    reducedMotion: true,
  });
  await play(page, moves.slice(-1));
  await expect(link(page, 'Replay')).toBeVisible();
}

atLocalhost(
  'a winner takes up the offer, clears all storage, and comes back by the code and by a passkey',
  async ({ page, baseURL: origin = '' }) => {
    const browser = await page.context().newCDPSession(page);
    await browser.send('WebAuthn.enable');
    await browser.send('WebAuthn.addVirtualAuthenticator', {
      options: {
        protocol: 'ctap2',
        transport: 'internal',
        hasResidentKey: true,
        hasUserVerification: true,
        isUserVerified: true,
      },
    });
    const comeBackEmpty = async () => {
      await page.goto('/healthz');
      await browser.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
      await page.goto('/');
      await link(page, 'Sign in').click();
      await expect(heading(page)).toHaveText('Sign in');
    };
    await winAlone(page);
    await expect(offer(page)).toBeVisible();
    await expect(button(page, 'New game').and(page.locator('.primary'))).toBeFocused();
    await link(page, 'Keep my games').click();
    const ann = await me(page);

    await button(page, 'Make a recovery code').click();
    const code = await page.getByLabel('Your recovery code').inputValue();
    const [saved] = await Promise.all([page.waitForEvent('download'), link(page, 'Save').click()]);
    expect(await readFile(await saved.path(), 'utf8')).toContain(code);
    await page.emulateMedia({ media: 'print' });
    await expect(heading(page)).toHaveText('Fortyrace recovery code');
    await expect(page.getByRole('paragraph').filter({ hasText: code })).toBeVisible();
    await page.emulateMedia({ media: 'screen' });
    await button(page, 'Add a passkey').click();
    await expect(rows(page, 'Passkeys')).toHaveCount(1);
    await expectAccessible(page);

    await comeBackEmpty();
    const field = page.getByLabel('Recovery code');
    await field.fill(code.slice(1));
    await field.press('Enter');
    await expect(field).toHaveAccessibleDescription(/that has 29/);
    await field.fill(code.toLowerCase().replaceAll('-', ' '));
    await field.press('Enter');
    await expect(heading(page)).toHaveText('Your games');
    expect(await me(page)).toEqual(ann);

    await comeBackEmpty();
    await button(page, 'Use a passkey').click();
    await expect(heading(page)).toHaveText('Your games');
    expect(await me(page)).toEqual(ann);
    await new TablePage(page).expectGames([{ home: 104 }]);
  },
);

test('a race’s winner alone gets the offer, and declining it lasts', async ({ page, visitor }) => {
  const { code } = await host(page, 'Ann');
  const ben = await accept(await visitor(), `/r/${code}`, 'Ben');
  await start(page, ben);
  await play(page, won.moves.slice(0, won.moves.findIndex((move) => move.includes('-f')) + 1));
  await end(page);
  await expect(offer(page)).toBeVisible();
  await expect(heading(ben)).toHaveText('Ann wins');
  await expect(offer(ben)).toBeHidden();
  await button(page, 'No thanks').click();
  await page.reload();
  await expect(page.getByRole('img', { name: /cards home over time/ })).toBeVisible();
  await expect(offer(page)).toBeHidden();
});

test('a device that is signed out in mid-race says so, and gets its seat back by signing in', async ({
  page: phone,
  visitor,
}) => {
  await host(phone, 'Ann');
  await start(phone);
  const { code } = (await (await phone.request.post('/api/me/recovery')).json()) as Recovery;
  const laptop = await visitor();
  await laptop.goto(`/me/account#recovery=${code}`);
  await expect(laptop.getByLabel('Recovery code')).toHaveValue(code);
  await expect(laptop).toHaveURL('/me/account#recovery');
  await expect(button(laptop, 'Use a passkey')).toBeHidden();
  await button(laptop, 'Sign in').click();
  await link(laptop, 'Account and devices').click();
  await expect(rows(laptop, 'Devices')).toHaveText([/^Chrome on .*This device/, /Used in the last hour/]);
  await rows(laptop, 'Devices').last().getByRole('button').click();
  await confirm(laptop, 'Sign out');
  await expect(rows(laptop, 'Devices')).toHaveCount(1);

  await expect(phone.getByLabel('Recovery code')).toBeVisible();
  await phone.reload();
  await expect(heading(phone)).toHaveText('This device was signed out');
  await link(phone, 'Privacy').click();
  await expect(heading(phone)).toHaveText('What is kept');
  await phone.goBack();
  await phone.getByLabel('Recovery code').fill(code);
  await button(phone, 'Sign in').click();
  await expect(table(phone)).toBeVisible();
});
