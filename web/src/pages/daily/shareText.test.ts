import { expect, test } from '@playwright/test';
import { shareText } from './shareText';

const day = { date: '2026-01-31', variantName: 'Forty and Eight', goal: 104, entries: 41 };
const lines = (home: number, streak = 1) =>
  shareText(day, { home, elapsedMs: 723_900, place: 3 }, streak, 'https://cards.example.org/daily').split('\n');

test('a shared result has the day, a bar, the place, the streak and the link', () => {
  expect(lines(57, 5)).toEqual([
    'Fortyrace 2026-01-31 · Forty and Eight',
    '🟩🟩🟩🟩🟨⬜⬜⬜',
    '57 of 104 home in 12:03',
    '3rd of 41 · 🔥 5 days',
    'https://cards.example.org/daily',
  ]);
});

test('only a clear fills the bar, and only no card leaves it empty', () => {
  expect([0, 1, 103, 104].map((home) => lines(home).slice(1, 3).join(' '))).toEqual([
    '⬜⬜⬜⬜⬜⬜⬜⬜ 0 of 104 home',
    '🟨⬜⬜⬜⬜⬜⬜⬜ 1 of 104 home in 12:03',
    '🟩🟩🟩🟩🟩🟩🟩🟨 103 of 104 home in 12:03',
    '🟩🟩🟩🟩🟩🟩🟩🟩 Cleared in 12:03',
  ]);
});
