import { createHash } from 'node:crypto';
import { expect, test } from '@playwright/test';
import type { Room } from '../protocol';
import { checkCommitment, noteCommitment } from './commitment';

const sum = (text: string) => createHash('sha256').update(text).digest('hex');
const room = (watchCode: string, rest: Partial<Room>) => ({ watchCode, race: 1, dealAt: 1, ...rest }) as Room;

const statusOf = (room: Room) => checkCommitment(room)?.status;
const commitment = sum('83:pepper');

test('a commitment holds for its own seed and salt alone', () => {
  noteCommitment(room('A', { commitment }));
  expect(statusOf(room('A', { commitment }))).toBe('secret');
  expect(statusOf(room('A', { commitment, seed: '83', salt: 'pepper' }))).toBe('kept');
  expect(statusOf(room('A', { commitment, seed: '84', salt: 'pepper' }))).toBe('broken');
});

test('a commitment swapped along with the seed is caught, and so is one withdrawn', () => {
  const swapped = room('B', { commitment: sum('84:pepper'), seed: '84', salt: 'pepper' });
  noteCommitment(room('B', { commitment }));
  noteCommitment(swapped);
  expect(checkCommitment(swapped)).toEqual({ commitment, status: 'broken' });
  expect(statusOf(room('B', { seed: '84' }))).toBe('broken');
});

test('a commitment first seen beside its seed proves nothing, though it can still be wrong', () => {
  const over = room('C', { commitment, seed: '83', salt: 'pepper' });
  noteCommitment(over);
  expect(statusOf(over)).toBe('unwitnessed');
  expect(statusOf({ ...over, seed: '84' })).toBe('broken');
  expect(statusOf(room('C', { seed: '83' }))).toBeUndefined();
});
