import type { MergeOffer } from '../../protocol';
import { count } from '../../ui/format';

/** What a guest has played, a line for each kind. */
export function brought({ games, days, streak }: MergeOffer): string[] {
  const daily = `${count(days, 'day')} of the daily${streak > 1 ? `, and a streak of ${streak}` : ''}`;
  return [...(games > 0 ? [count(games, 'game')] : []), ...(days > 0 ? [daily] : [])];
}

/** A guest's ways in beside this browser, as in "recovery code and 2 passkeys", or "" if there are none. */
export function waysIn({ recovery, passkeys, otherDevices }: MergeOffer): string {
  const ways = [
    recovery && 'recovery code',
    passkeys > 0 && (passkeys === 1 ? 'passkey' : count(passkeys, 'passkey')),
    otherDevices > 0 && `sign-in on ${count(otherDevices, 'other device')}`,
  ];
  return new Intl.ListFormat('en').format(ways.filter((way) => way !== false));
}
