import type { Challenge } from '../../protocol';
import { count, ordinal } from '../../ui/format';

export const isOpen = ({ now, closesAt }: Pick<Challenge, 'now' | 'closesAt'>) => now < closesAt;

export function describeDeals({ deals, best }: Pick<Challenge, 'deals' | 'best'>): string {
  return best < deals ? `best ${best} of ${deals} deals` : count(deals, 'deal');
}

/** How the points are made, in a line. */
export function describePoints({ deals, best }: Pick<Challenge, 'deals' | 'best'>): string {
  const share =
    'the share of the other players that you beat, out of 100: more cards home wins, then less time, and a tie counts half.';
  if (deals === 1) return `Your points are ${share}`;
  const counted = best === deals ? 'Every deal counts.' : `Your best ${best === 1 ? 'deal counts' : `${best} count`}.`;
  return `A deal’s points are ${share} ${counted}`;
}

type Standing = Pick<Challenge, 'over' | 'entrants' | 'table' | 'you'>;

/** Who has won, if the table's first page is at hand. */
export function describeWinners({ over, entrants, table, you }: Standing): string | undefined {
  if (!over) return undefined;
  if (entrants === 0) return 'Nobody played.';
  const first = table
    .filter(({ place }) => place === 1)
    .map(({ player, label }) => (player === you?.player ? 'You' : label));
  if (entrants === 1 && first[0]) return `${first[0]} played alone.`;
  if (first.length > 3) return 'First place is shared.';
  if (first.length > 1) return `${new Intl.ListFormat('en-GB').format(first)} share first place.`;
  return first[0] && `${first[0]} won!`;
}

export function describePlace({ over, entrants, table, you }: Standing): string | undefined {
  if (!you || entrants === 1) return undefined;
  const level = table.some(({ player, place }) => place === you.place && player !== you.player);
  const place = `${level ? 'joint ' : ''}${ordinal(you.place)} of ${entrants}`;
  return `${over ? `You came ${place}` : `You are ${place} so far`}, with ${count(you.points, 'point')}.`;
}
