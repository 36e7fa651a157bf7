import { expect, test } from '@playwright/test';
import { pageAfterSignIn } from './afterSignIn';
import { lastUse } from './dates';
import { codeIn, sheetText } from './recoveryText';
import { canOwnPasskeys, toBytes, toText } from './webauthn';

test('a code is found in its saved file and its link, and typed text is left as it is', () => {
  const code = '7KQ2M-X9T4B-0DWHR-5NZ8C-J3VFA-6YPGE';
  const file = sheetText({ code, name: 'ANNIE-', origin: 'https://cards.example', date: '1 May 2027' });
  expect(codeIn(file)).toBe(code);
  expect(codeIn(file.replaceAll('\n', ''))).toBe(code);
  expect(codeIn(`https://cards.example/me/account#recovery=${code}`)).toBe(code);
  expect(codeIn('7kq2m x9t4b')).toBe('7kq2m x9t4b');
});

test('bytes are written and read as base64url, at every length', () => {
  for (const length of [0, 1, 2, 3, 256]) {
    const bytes = Uint8Array.from({ length }, (_, i) => 255 - i);
    expect(toText(bytes.buffer)).toBe(Buffer.from(bytes).toString('base64url'));
    expect(toBytes(toText(bytes.buffer))).toEqual(bytes);
  }
});

test('passkeys are for domain names and localhost', () => {
  const hosts = ['localhost', 'cards.example', '48.xn--p1ai', '127.0.0.1', '192.168.1.9', '[::1]', 'nas'];
  expect(hosts.filter(canOwnPasskeys)).toEqual(['localhost', 'cards.example', '48.xn--p1ai']);
});

test('a device’s last use goes by the calendar, after the first hour', () => {
  const at = (day: number, hour: number) => new Date(2027, 2, day, hour, 30).getTime();
  expect([at(9, 2) - 1000, at(9, 0), at(8, 23), undefined].map((usedAt) => lastUse(usedAt, at(9, 2)))).toEqual([
    'Used in the last hour',
    'Last used today',
    'Last used yesterday',
    'Not used lately',
  ]);
  expect(lastUse(at(7, 23), at(9, 2))).toMatch(/^Last used on .*2027/);
});

test('signing in leads back only to a room or the daily', () => {
  const after = (back: string) => pageAfterSignIn(new URL(`https://cards.example/?${new URLSearchParams({ back })}`));
  for (const back of ['/r/N8HBX3', '/daily', '/daily?variant=lower-48']) expect(after(back)).toBe(back);
  for (const back of ['', '/', '//other.example/r/', 'https://other.example/daily']) expect(after(back)).toBe('/me');
});
