import { sha256 } from '@noble/hashes/sha2.js';
import type { Board, Layout, Rules } from '../protocol';
import { RANKS, SUITS } from './card';

const DOMAIN = new TextEncoder().encode('fortyrace/deal/1');

// The hash comes from a library because plain-HTTP pages have no crypto.subtle.
function* numbers(seed: bigint): Generator<bigint, never> {
  const input = new Uint8Array(DOMAIN.length + 12);
  input.set(DOMAIN);
  const fields = new DataView(input.buffer, DOMAIN.length);
  fields.setBigUint64(0, seed);
  for (let k = 0; ; k++) {
    fields.setUint32(8, k);
    const block = new DataView(sha256(input).buffer);
    for (let at = 0; at < 32; at += 8) yield block.getBigUint64(at);
  }
}

/** The deal of a seed, card for card as the server makes it. */
export function deal(rules: Rules, seed: string): Layout {
  const pack = [...SUITS.repeat(rules.decks)].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const random = numbers(BigInt(seed));
  for (let i = pack.length - 1; i > 0; i--) {
    const j = Number(random.next().value % BigInt(i + 1));
    [pack[i], pack[j]] = [pack[j] ?? '', pack[i] ?? ''];
  }
  const dealt = pack.splice(0, rules.columns * rules.rows);
  const tableau = Array.from({ length: rules.columns }, (_, c) => dealt.filter((_, i) => i % rules.columns === c));
  return { tableau, stock: pack };
}

/** The board before the first move. */
export function dealtBoard(rules: Rules, layout: Layout): Board {
  const foundations = Array.from({ length: 4 * rules.decks }, () => '');
  return { tableau: layout.tableau, foundations, waste: [], stock: layout.stock.length, pass: 1 };
}

/** The cards that are home when an endgame begins. */
export const endgameStart = ({ decks }: Pick<Rules, 'decks'>) => decks * 26;

export const ENDGAME_SECONDS = 300;
