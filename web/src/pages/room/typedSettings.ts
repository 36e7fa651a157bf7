import { DeckCards, MaxSeats, MaxSeed, type Room } from '../../protocol';

// The server checks these too, but its answer could come after a press on Start.

/** A whole number as people type or paste it, such as "#12 345" or "12,345", in plain digits. Other text stays. */
export function digitsOf(text: string): string {
  const bare = text
    .normalize('NFKC')
    .replace(/[\s\p{Cf}]/gu, '')
    .replace(/^#(?=\d)/, '');
  return /^\d{1,3}([,_'’]\d{3})+$/.test(bare) ? bare.replace(/\D/g, '') : bare;
}

function isWithin(text: string, least: number, most: number | bigint): boolean {
  const digits = digitsOf(text);
  return /^\d+$/.test(digits) && BigInt(digits) >= least && BigInt(digits) <= most;
}

export function seedProblem(text: string): string | undefined {
  if (digitsOf(text) === '' || isWithin(text, 0, MaxSeed)) return undefined;
  if (/^\d+$/.test(digitsOf(text))) return `That number is too large. The largest is ${MaxSeed}.`;
  return 'A deal’s number is a whole number, like 12345. Leave it empty for a secret deal.';
}

export function seatsProblem(text: string, taken: number): string | undefined {
  if (isWithin(text, Math.max(1, taken), MaxSeats)) return undefined;
  if (taken > 1 && isWithin(text, 0, taken)) return `${taken} seats are taken, so the room needs at least that many.`;
  return `A room can have from 1 to ${MaxSeats} seats.`;
}

export function targetProblem(text: string, { decks }: Pick<Room['rules'], 'decks'>): string | undefined {
  const cards = DeckCards * decks;
  return isWithin(text, 1, cards) ? undefined : `This game has ${cards} cards, so choose a number from 1 to ${cards}.`;
}
