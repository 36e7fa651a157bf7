import type { Page } from '@playwright/test';
import type { Guest, Transfer } from '../../src/protocol';
import { expect } from '../fixtures';
import { button, heading, host, link, seatOf, test } from './steps';

const ownName = (page: Page) => page.getByRole('navigation', { name: 'Site' }).getByRole('link').last();

async function transferLink(page: Page, url: string): Promise<string> {
  const { code } = (await (await page.request.post('/api/me/transfers')).json()) as Transfer;
  return `${url}/me#transfer=${code}`;
}

test('a browser that keeps no cookie is told so, and makes no more guests', async ({ page: ann, visitor, server }) => {
  const { code } = await host(ann, 'Ann');
  const page = await visitor();
  const signIns: string[] = [];
  await page.route(/\/api\/(players|transfers)$/, async (route) => {
    signIns.push(new URL(route.request().url()).pathname);
    const answer = await fetch(route.request().url(), { method: 'POST', body: route.request().postData() });
    await route.fulfill({ status: answer.status, json: (await answer.json()) as Guest });
  });
  const told = () => expect(heading(page)).toHaveText('Playing needs a cookie');

  await test.step('something strips the server’s cookie', async () => {
    await page.goto(`/r/${code}`);
    await button(page, 'Take a seat').click();
    await told();
    await link(page, 'Home page').click();
    await button(page, 'Race friends').click();
    await told();
    expect(signIns).toEqual(['/api/players']);
  });

  await test.step('the browser blocks all cookies, and a transfer link stays unspent', async () => {
    const browser = await page.context().newCDPSession(page);
    await browser.send('Emulation.setDocumentCookieDisabled', { disabled: true });
    await page.goto('/');
    await button(page, 'Race friends').click();
    await told();
    await page.goto(await transferLink(ann, server.url));
    await button(page, 'Use this device').click();
    await told();
    expect(signIns).toEqual(['/api/players']);
  });
});

test('tabs left open during a transfer never mix two people', async ({ page: seated, context, visitor, server }) => {
  await host(seated, 'Ann');
  const ben = await visitor();
  await ben.request.post('/api/players', { data: { name: 'Ben' } });
  const [own, home] = [await context.newPage(), await context.newPage()];
  await own.goto('/me');
  await button(own, 'Make a link').click();
  await expect(own.getByLabel('One-time link')).toBeVisible();

  await home.goto('/');
  await home.getByLabel('Room code or link').fill(await transferLink(ben, server.url));
  await button(home, 'Join').click();
  await button(home, 'Use this device').click();
  await expect(home).toHaveURL('/me');
  for (const page of [home, own, seated]) await expect(ownName(page)).toHaveText('Ben');
  await expect(own.getByLabel('One-time link')).toBeHidden();
  await expect(own.getByLabel('Your name', { exact: true })).toHaveValue('Ben');

  await expect(heading(seated)).toHaveText('This browser has changed player');
  await button(seated, 'Play here as Ben').click();
  await expect(seatOf(seated, 'Ben')).toContainText('you');
  await expect(seatOf(seated, 'Ann')).toContainText('Offline');
});
