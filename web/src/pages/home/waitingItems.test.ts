import { expect, test } from '@playwright/test';
import type { OwnChallenge, Player, Room, Waiting } from '../../protocol';
import { waitingItems } from './waitingItems';

const HOUR = 3_600_000;
const person = (id: string, more: Partial<Player> = {}) => ({ id, online: false, ...more });
const room = (phase: string, players: object[], more = {}) =>
  ({
    code: 'ABC234',
    phase,
    players,
    watchers: [],
    settings: { seats: 8 },
    variantName: 'Lucas',
    ...more,
  }) as unknown as Room;
const lines = (rooms: Room[], server?: Waiting) =>
  waitingItems({ you: 'ann', server, rooms, games: [] }).map(({ title, detail }) => `${title}: ${detail}`);

test('a room waits while your race is on or people are there, and not once you or they have gone', () => {
  const [ann, ben] = [person('ann'), person('ben', { online: true })];
  expect(lines([room('racing', [ann])])).toEqual(['Your race is still on: Lucas']);
  expect(lines([room('finished', [ann, ben])])).toEqual(['Room ABC234: 1 other there now']);
  expect(lines([room('lobby', [ann])])).toEqual(['Room ABC234: Open, with nobody there just now']);
  const gone = [
    room('finished', [ann, person('bot', { online: true, bot: 'easy' })]),
    room('racing', [person('ann', { gone: 'left' }), ben]),
    room('lobby', [ann], { public: true }),
  ];
  expect(lines(gone)).toEqual([]);
});

test('the first challenges are named and the rest counted, and today’s deal goes once it is begun', () => {
  const challenge = (name: string) => ({ id: name, name, rounds: 5, begun: 3, closesAt: 72 * HOUR }) as OwnChallenge;
  const server = { now: 0, nextDayAt: 2 * HOUR, playedToday: false, streak: 4, challenges: [...'ABCD'].map(challenge) };
  expect(lines([], server).slice(2)).toEqual([
    'C: 2 deals left, closes in 3 days',
    '1 more challenge: with deals left',
    'Today’s deal: Keep your 4-day streak going. The day ends in 2 hours',
  ]);
  expect(lines([], { ...server, playedToday: true, challenges: [] })).toEqual([]);
});
