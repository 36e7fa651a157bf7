import { expect, test } from '@playwright/test';
import { pathOfInvitation } from './invitation';

test('a code is read however it was typed or pasted', () => {
  for (const typed of [
    'BX7K2M',
    ' bx7k2m\n',
    'bx7 k2m',
    'BX7–K2M',
    '#bx7k2m.',
    '“BX7K2M”',
    'ＢＸ７Ｋ２Ｍ',
    'BX7\u200bK2M',
    'http://192.168.1.4:8080/r/bx7k2m',
    'cards.example/r/BX7K2M/?utm_source=chat#top',
    'come and race (https://cards.example/r/BX7K2M)!',
  ]) {
    expect(pathOfInvitation(typed), typed).toBe('/r/BX7K2M');
  }
});

test('a link to watch, to a result or to a ghost keeps its page', () => {
  for (const page of ['/watch', '/races/12', '/races/1/ghost/0b9e-4c']) {
    expect(pathOfInvitation(`https://cards.example/r/bx7k2m${page}`)).toBe(`/r/BX7K2M${page}`);
  }
});

test('what is neither a code nor a room’s link leads nowhere', () => {
  for (const typed of ['', ' - ', 'https://cards.example/', '../api/me', '🙂']) {
    expect(pathOfInvitation(typed), typed).toBeUndefined();
  }
});

const hosts = ['cards.example', '192.168.1.4:4048'];

test('any link of this site leads to its page', () => {
  for (const [typed, path] of [
    ['https://cards.example/daily/groups/abcd2345efgh6723', '/daily/groups/abcd2345efgh6723'],
    ['See https://cards.example/g/abcd2345efgh6723?invite=zz77.', '/g/abcd2345efgh6723?invite=zz77'],
    ['Join us: HTTP://LAPTOP/DAILY/GROUPS/ABCD?variant=lower-48!', '/daily/groups/abcd?variant=lower-48'],
    ['http://192.168.1.4:4048/me#transfer=ABC234', '/me#transfer=abc234'],
    ['see “cards.example/daily/2028-02-28?variant=lower-48”.', '/daily/2028-02-28?variant=lower-48'],
    ['Fortyrace 2028-02-28 · 16th of 16https://cards.example/daily', '/daily'],
    ['https://cards.example?12345', '/?12345'],
    ['https://cards.example/r/bx7k2m/races/2?view=replay', '/r/BX7K2M/races/2?view=replay'],
    ['https://cards.example//\\other.example', '/other.example'],
  ] as const) {
    expect(pathOfInvitation(typed, hosts), typed).toBe(path);
  }
});

test('another site’s link leads nowhere', () => {
  for (const host of ['other.example', 'cards.example:8443', 'cards.example.other.example', 'mycards.example']) {
    expect(pathOfInvitation(`https://${host}/me#transfer=ABC234`, hosts), host).toBeUndefined();
  }
});
