import { expect, test } from '@playwright/test';
import type { Player } from '../../protocol';
import { isDealing, startStatus } from './startStatus';

const ann = { id: 'ann', label: 'Ann', online: true, ready: true };
const bo = { id: 'bo', label: 'Bo', online: true };
const away = { id: 'cy', label: 'Cy', online: false };
const bot = { id: 'bot', label: 'Easy bot', online: true, bot: 'easy' } satisfies Partial<Player>;

test('a rematch promises to start when everyone is ready only if it will', () => {
  for (const [players, hosting, text] of [
    [[ann, bo, away], true, '1 of 2 ready. It starts when everyone is.'],
    [[bo, bot], true, '0 of 1 ready. It starts when everyone is.'],
    [[ann, away], true, 'Waiting for \u2068Cy\u2069, who is offline. You can start without them.'],
    [[bo, away, away, bot], false, 'Waiting for 2 players who are offline. The host can start without them.'],
    [[away], true, 'Waiting for \u2068Cy\u2069, who is offline.'],
    [[ann], true, 'Invite friends, add a bot, or start alone.'],
    [[ann], false, '1 of 1 ready. The host starts the race.'],
    [[bot], true, 'Only bots have seats. Start when you like.'],
    [[], true, 'Nobody has a seat. A race needs a person or a bot.'],
  ] as const) {
    expect(startStatus({ race: 2, host: 'ann', players: [...players] }, hosting)).toBe(text);
  }
  expect(startStatus({ race: 2, host: 'ann', public: true, players: [ann] }, true)).toBe('The rivals have gone.');
});

test('a host who has only Start is not counted among the unready', () => {
  for (const race of [1, 2]) {
    expect(startStatus({ race, host: 'bo', players: [ann, bo] }, true)).toBe('1 of 1 ready. Start when you like.');
    expect(startStatus({ race, host: 'bo', players: [ann, bo] }, false)).toBe(
      '1 of 1 ready. The host starts the race.',
    );
    expect(startStatus({ race, host: 'bo', players: [bo, bot] }, true)).toBe('Start when you like.');
  }
});

test('a lobby is dealing only once its start is due', () => {
  expect([undefined, 5001, 5000].map((countdownAt) => isDealing({ countdownAt }, 5000))).toEqual([false, false, true]);
});
