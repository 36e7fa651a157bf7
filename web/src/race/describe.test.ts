import { expect, test } from '@playwright/test';
import type { Outcome } from '../protocol';
import { describeLastCall } from './describe';
import { racer, roomOf } from './sampleRoom';

function said(outcome: Outcome, lastCallSeconds: number): string {
  const room = roomOf([racer('ann', 1, 0, { outcome }), racer('bo', 2, 0, { online: false })]);
  return describeLastCall({ ...room, settings: { ...room.settings, lastCallSeconds } });
}

test('a last call is put down to a clear only where a clear begins one', () => {
  expect(said('cleared', 60)).toBe('Someone’s done!');
  expect(said('resigned', 60)).toBe('Everyone still playing is offline.');
  expect(said('cleared', 0)).toBe('Everyone still playing is offline.');
});
