import { DeckCards, type Rules, type Variant, Variants } from '../protocol';
import { sameRules } from './compare';

export const USUAL_VARIANT = Variants[0];
export const CUSTOM = 'custom';

/** The named variant with these rules, or else a custom one. */
export function variantOf(rules: Rules): Variant {
  return Variants.find((each) => sameRules(each.rules, rules)) ?? { id: CUSTOM, name: 'Custom', rules };
}

export const isCustom = (rules: Rules) => variantOf(rules).id === CUSTOM;

/** Why the pack is too small for a layout, if it is. */
export function layoutProblem({ decks, columns, rows }: Rules): string | undefined {
  const cards = DeckCards * decks;
  if (columns * rows <= cards) return undefined;
  const pack = decks === 1 ? '1 deck has' : `${decks} decks have`;
  return `${columns} columns of ${rows} need ${columns * rows} cards, and ${pack} only ${cards}. Add a deck, or use fewer columns or rows.`;
}
