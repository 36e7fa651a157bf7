export const RANKS = 'A23456789TJQK';
export const SUITS = 'CDHS';

/** One physical card. Twins share a name and differ in id. */
export interface Card {
  readonly id: number;
  /** Rank and suit, as "TD"; empty while the face is unknown. */
  readonly name: string;
  /** 1 for an ace up to 13 for a king; 0 while the face is unknown. */
  readonly rank: number;
  readonly suit: string;
}

export function card(id: number, name = ''): Card {
  return { id, name, rank: name ? RANKS.indexOf(name.charAt(0)) + 1 : 0, suit: name.charAt(1) };
}

export function isRed(suit: string): boolean {
  return suit === 'D' || suit === 'H';
}

const RANK_WORDS = 'ace 2 3 4 5 6 7 8 9 10 jack queen king'.split(' ');
const SUIT_WORDS = ['clubs', 'diamonds', 'hearts', 'spades'];

/** A card's name in words: "queen of hearts". */
export function spoken(name: string): string {
  if (!name) return 'face-down card';
  return `${RANK_WORDS[RANKS.indexOf(name.charAt(0))]} of ${SUIT_WORDS[SUITS.indexOf(name.charAt(1))]}`;
}
