import { expect, test } from '@playwright/test';
import type { Player, Reason, Room } from '../../protocol';
import { describeOutcome } from '../endings';
import { racer, roomOf } from '../sampleRoom';
import { isWinner, verdict } from './verdict';

function said(players: Player[], rest: Partial<Room> = {}, you?: string): string {
  const { headline, detail } = verdict(roomOf(players, { phase: 'finished', ...rest }), you);
  return `${headline} | ${detail}`;
}
const at = (ms: number): Partial<Player> => ({ outcome: 'resigned', elapsedMs: ms, bestMs: ms });

test('nobody wins a race in which no card went home', () => {
  const nothing = 'No winner | Nobody got a card home.';
  expect(said([racer('Ann', 1, 0), racer('Bo', 2, 0)], {}, 'Ann')).toBe(nothing);
  expect(said([racer('Ann', 1, 0)], { ghosts: [{ name: 'Bo', marks: [] }] })).toBe(nothing);
});

test('a head start is named in the verdict, and wins nothing by itself', () => {
  const given = (startHome: number) => ({ ...at(9000), startHome });
  expect(said([racer('Ann', 1, 52, given(52)), racer('Bo', 2, 52, given(52))])).toBe(
    'No winner | Nobody got another card home.',
  );
  expect(said([racer('Ann', 1, 52, given(52)), racer('Bo', 2, 30)], {}, 'Bo')).toBe(
    'No winner | Nobody got past Ann’s head start of 52, which wins nothing by itself.',
  );
  expect(said([racer('Ann', 1, 60, given(52)), racer('Bo', 2, 30)])).toBe(
    'Ann wins | 60 cards home in 0:09, from a start of 52.',
  );
  expect(said([racer('Ann', 1, 52, given(52))])).toBe('Game over | 52 home, all from the head start.');
});

test('a win on level counts says how it was decided', () => {
  expect(said([racer('Ann', 2, 4, at(9000)), racer('Bo', 1, 4, at(3000))], {}, 'Ann')).toBe(
    'Bo wins | 4 cards home in 0:03, reached before you. You came 2nd of 2, with 4 home.',
  );
});

test('the verdict says why the race ended, if that cut anyone short', () => {
  const ending = (endReason: Reason, reason?: Reason) =>
    said([racer('Ann', 1, 1, { reason }), racer('Bo', 2, 0)], { endReason }).split('0:00.')[1];
  expect(ending('host-ended', 'host-ended')).toBe(' The host ended the race.');
  expect(ending('time-limit', 'time-limit')).toBe(' Time ran out.');
  expect(ending('all-done', 'all-done')).toContain('Bots stop');
  expect(ending('all-done', 'left')).toBe('');
});

test('only someone whom the clock stopped is out of time', () => {
  const label = (rest: Partial<Player>) => describeOutcome({ outcome: 'timeout', ...rest }, roomOf([]));
  const reasons: Reason[] = ['time-limit', 'last-call', 'host-ended', 'all-offline', 'all-done', 'idle'];
  expect(reasons.filter((reason) => label({ reason }) === 'Out of time')).toEqual(['time-limit', 'last-call']);
  expect(label({ reason: 'all-offline', bot: 'easy' })).toBe('Stopped');
  expect(label({ outcome: 'resigned', reason: 'removed' })).toBe('Removed');
  for (const reason of [undefined, 'from a later server' as Reason]) expect(label({ reason })).toBe('Did not finish');
});

test('a game against ghosts has a verdict for any reader', () => {
  const bo = { name: 'Bo', marks: [1000, 5000] };
  const against = (best: number, ms: number, ghosts = [bo]) => said([racer('Ann', 1, best, at(ms))], { ghosts });
  expect(against(1, 0)).toBe('Bo’s ghost wins | Ann: 1 card home in 0:00. The ghost: 2 cards home in 0:05.');
  expect(against(2, 4000)).toMatch(/^Ann beat Bo’s ghost/);
  const named = (name: string) => against(2, 4000, [{ ...bo, name }]);
  expect(named('Bo (2)')).toMatch(/^Ann beat Bo \(2\)’s ghost \|/);
  expect(named('Bo (2) (day’s best)')).toMatch(/^Ann beat Bo \(2\)’s ghost \(day’s best\) \|/);
  expect(against(2, 5000)).toMatch(/^A dead heat/);
  expect(against(2, 6000, [bo, { name: 'Cy', marks: [1] }])).toMatch(/^Ann beat 1 of 2 ghosts/);
  expect(against(0, 0, [bo, { name: 'Cy', marks: [] }])).toMatch(/^Ann beat none of 2 ghosts/);
});

test('a winner has beaten a rival by their own play, or cleared the deal alone', () => {
  const annWins = (...players: Player[]) => isWinner(roomOf(players, { phase: 'finished' }), 'Ann');
  expect(annWins(racer('Ann', 1, 4), racer('Bo', 2, 3))).toBe(true);
  expect(annWins(racer('Ann', 1, 104, { outcome: 'cleared' }))).toBe(true);
  expect(annWins(racer('Ann', 2, 3), racer('Bo', 1, 4))).toBe(false);
  expect(annWins(racer('Ann', 1, 52, { startHome: 52 }), racer('Bo', 2, 4))).toBe(false);
  expect(annWins(racer('Ann', 1, 4))).toBe(false);
});
