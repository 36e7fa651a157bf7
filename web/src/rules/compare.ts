import type { Rules } from '../protocol';

/** Whether a seed gives the same deal under both. */
export function sameLayout(a: Rules, b: Rules): boolean {
  return a.decks === b.decks && a.columns === b.columns && a.rows === b.rows;
}

export function sameRules(a: Rules, b: Rules): boolean {
  return sameLayout(a, b) && a.passes === b.passes && a.build === b.build && a.takeback === b.takeback;
}
