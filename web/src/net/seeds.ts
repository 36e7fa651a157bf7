import type { Difficulty, Rules, SeedOrder, Seeds, SoloDeal } from '../protocol';
import { callOnce } from './http';
import { readStored, writeStored } from './storage';

// The browser keeps a few proven deals of each kind that the player has asked for, so that dealing needs no network.

/** `usual` is a proven deal of any grade, and `random` is one of which nothing is known. */
export type DealKind = 'usual' | 'random' | Difficulty;

/** A stock is filled once it is low. An endgame comes with its opening, and weighs as much as twenty seeds. */
const DEALS = { full: 20, low: 15 };
const ENDGAMES = { full: 6, low: 4 };
/** Each kind has a stock of whole deals and one of endgames. */
const STOCKS_KEPT = 16;
/** So many seeds that were dealt last are not stocked again: the server shares its seeds, and may repeat one. */
const DEALT_KEPT = 300;
/** How long a player with an empty stock waits for the server. */
const PATIENCE_MS = 2_500;
const SOLO_SEEDS = 1_000_000_000;

interface Stored {
  /** The kind that was used last comes first. */
  readonly stocks: readonly (readonly [key: string, deals: readonly SoloDeal[]])[];
  readonly dealt: readonly string[];
}

/** Stands in for storage where the browser forbids it. */
let unstored: Stored | undefined;

const load = (): Stored => unstored ?? readStored<Stored>('seeds') ?? { stocks: [], dealt: [] };
const stockOf = (key: string) => load().stocks.find(([other]) => other === key)?.[1] ?? [];

function save(key: string, deals: readonly SoloDeal[], justDealt: readonly string[] = []): void {
  const { stocks, dealt } = load();
  const next: Stored = {
    stocks: [[key, deals] as const, ...stocks.filter(([other]) => other !== key)].slice(0, STOCKS_KEPT),
    dealt: [...justDealt, ...dealt].slice(0, DEALT_KEPT),
  };
  unstored = writeStored('seeds', next) ? undefined : next;
}

function keyOf({ decks, columns, rows, passes, build, takeback }: Rules, kind: DealKind, endgame?: true): string {
  return [decks, columns, rows, passes, build, takeback, kind].join() + (endgame ? ',endgame' : '');
}

const pending = new Map<string, Promise<void>>();

/** Fills the stock of a kind if it is low. It never fails: without a signal, the stock stays as it is. */
export function topUpSeeds(rules: Rules, kind: DealKind, endgame?: true): Promise<void> {
  if (kind === 'random' && endgame) return topUpSeeds(rules, 'usual', endgame);
  const key = keyOf(rules, kind, endgame);
  const [held, { full, low }] = [stockOf(key).length, endgame ? ENDGAMES : DEALS];
  if (kind === 'random' || held > low) return Promise.resolve();
  const order: SeedOrder = { rules, difficulty: kind === 'usual' ? undefined : kind, count: full - held, endgame };
  const request =
    pending.get(key) ??
    callOnce<Seeds>('POST', '/api/seeds', order, 15_000)
      .then(({ deals }) => {
        const stock = stockOf(key);
        const known = new Set([...load().dealt, ...stock.map(({ seed }) => seed)]);
        // A deal of another grade is the server's best for now: good for one game, but not to stock up on.
        const wanted = deals.filter(
          ({ seed, difficulty }) => !known.has(seed) && (kind === 'usual' || difficulty === kind || stock.length === 0),
        );
        save(key, [...stock, ...wanted]);
      })
      .catch(() => {})
      .finally(() => pending.delete(key));
  pending.set(key, request);
  return request;
}

/** Takes the first deal of a stock, or its first of a kind if it has any. */
function takeStocked(key: string, kind?: DealKind): SoloDeal | undefined {
  const stock = stockOf(key);
  const deal = (kind && stock.find(({ difficulty }) => difficulty === kind)) ?? stock[0];
  if (deal)
    save(
      key,
      stock.filter((other) => other !== deal),
      [deal.seed],
    );
  return deal;
}

/** A deal that may or may not be winnable, with a seed short enough to tell a friend. */
function ordinaryDeal(): SoloDeal {
  return { seed: String(Math.floor(Math.random() * SOLO_SEEDS)), proven: false };
}

/**
 * The next deal to play. It comes from the stock at once, or else from the server. If that has none or doesn't answer
 * in time, it is from the stock of any grade, or else an ordinary deal with `proven` false. It never fails. Endgames
 * have a stock of their own, whose deals have openings.
 */
export async function nextDeal(rules: Rules, kind: DealKind, endgame?: true): Promise<SoloDeal> {
  if (kind === 'random') return endgame ? nextDeal(rules, 'usual', endgame) : ordinaryDeal();
  const key = keyOf(rules, kind, endgame);
  if (stockOf(key).length === 0) {
    await Promise.race([topUpSeeds(rules, kind, endgame), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    return takeStocked(key) ?? takeStocked(keyOf(rules, 'usual', endgame), kind) ?? ordinaryDeal();
  }
  const deal = takeStocked(key);
  void topUpSeeds(rules, kind, endgame);
  return deal ?? ordinaryDeal();
}
