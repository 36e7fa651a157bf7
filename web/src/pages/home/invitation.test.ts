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
