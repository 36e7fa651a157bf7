// How often each named game can be won. `make win-rates` measures it, by letting the solver see the stock.
import { type Variant, Variants } from '../protocol';
import rates from './winRates.json' with { type: 'json' };

const { deals, won } = rates;

const winsIn = (id: string): number | undefined => (won as Record<string, number>)[id];

/** The whole tenths of deals that can safely be said to have a win: the low end of Wilson's 95% interval. */
export const tenthsWon = (wins: number, of: number) =>
  Math.floor((10 * (wins + 2 - 2 * Math.sqrt((wins * (of - wins)) / of + 1))) / (of + 4));

export const tenthsOf = (id: string) => tenthsWon(winsIn(id) ?? 0, deals);

/** Whether the solver wins so few of a named game's deals that trying one at random is no use. */
export const isAlmostNeverWon = (id: string) => (winsIn(id) ?? deals) < deals / 100;

/** Said wherever a winnable deal of such a game is asked for. */
export const EXPECT_RANDOM = 'This game is hardly ever winnable, so expect a random deal.';

/** A sentence for a named game, and nothing for custom rules. A deal that the solver didn't win may still have a win. */
export function describeWinRate(id: string): string {
  const wins = winsIn(id);
  if (wins === undefined) return '';
  const tenths = tenthsOf(id);
  const random = isAlmostNeverWon(id) ? ' Expect a random deal.' : '';
  if (tenths < 1) return `Wins are hard to find: the computer won ${wins || 'none'} of ${deals} deals.${random}`;
  return `At least ${tenths} ${tenths > 1 ? 'deals' : 'deal'} in 10 can be won.`;
}

const GROUPS = [
  [9, 'Gentle: nearly always winnable'],
  [5, 'Middling: usually winnable'],
  [1, 'Tough: sometimes winnable'],
  [0, 'Long shots: few wins found'],
] as const;

/** The named games under their headings, those that are won most often first. */
export function gameGroups(): [heading: string, games: Variant[]][] {
  const wins = ({ id }: Variant) => winsIn(id) ?? 0;
  const sorted = [...Variants].sort((a, b) => wins(b) - wins(a));
  const groupOf = (game: Variant) => GROUPS.find(([least]) => tenthsOf(game.id) >= least);
  return GROUPS.flatMap((group) => {
    const games = sorted.filter((game) => groupOf(game) === group);
    return games.length > 0 ? [[group[1], games]] : [];
  });
}
