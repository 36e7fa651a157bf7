import type { Rules } from '../protocol';
import type { Move } from './move';
import { CUSTOM, variantOf } from './variant';

/** The rules as a record and an address have them: "decks=2", and so on. */
export function ruleTexts({ decks, columns, rows, passes, build, takeback }: Rules): string[] {
  return Object.entries({ decks, columns, rows, passes, build, takeback: takeback ? 'yes' : 'no' }).map((rule) =>
    rule.join('='),
  );
}

/** A game as the text that the engine reads. */
export function recordText(rules: Rules, seed: string, moves: readonly Move[]): string {
  const { id } = variantOf(rules);
  const own = id === CUSTOM ? `rules: ${ruleTexts(rules).join(' ')}\n` : '';
  return `variant: ${id}\n${own}seed: ${seed}\nmoves:\n${moves.join(' ')}\n`;
}
