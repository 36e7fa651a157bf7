import { createHash } from 'node:crypto';
import { expect, test } from '@playwright/test';
import type { Room } from '../protocol';
import { commitmentHolds, noteCommitment } from './commitment';

const sum = (text: string) => createHash('sha256').update(text).digest('hex');
const room = (watchCode: string, rest: Partial<Room>) => ({ watchCode, race: 1, dealAt: 1, ...rest }) as Room;

test('a commitment holds for its own seed and salt alone', () => {
  const commitment = sum('83:pepper');
  expect(commitmentHolds(room('A', { commitment }))).toBeUndefined();
  expect(commitmentHolds(room('A', { commitment, seed: '83', salt: 'pepper' }))).toBe(true);
  expect(commitmentHolds(room('A', { commitment, seed: '84', salt: 'pepper' }))).toBe(false);
});

test('a commitment swapped along with the seed is caught', () => {
  const swapped = room('B', { commitment: sum('84:pepper'), seed: '84', salt: 'pepper' });
  noteCommitment(room('B', { commitment: sum('83:pepper') }));
  noteCommitment(swapped);
  expect(commitmentHolds(swapped)).toBe(false);
});
