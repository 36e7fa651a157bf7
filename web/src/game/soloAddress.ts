import type { Rules, Settings } from '../protocol';
import { endgameStart } from '../rules/deal';
import { ruleTexts } from '../rules/record';
import { normalize, parseRules, parseSeed, parseVariant } from '../rules/typed';
import { CUSTOM, USUAL_VARIANT, variantOf } from '../rules/variant';

/** The seed as it was typed, even if mistyped. */
function seedIn({ searchParams }: URL): string | undefined {
  // Chat apps add parameters of their own, and some turn "?12345" into "?12345=".
  const bare = [...searchParams].find(([key, value]) => value === '' && /^\W*\d/.test(normalize(key)));
  return searchParams.get('seed')?.trim() || bare?.[0];
}

/** Whether an address asks for a solo game. The parameters that other sites add to a link don't. */
export function asksForSolo(url: URL): boolean {
  const named = ['play', 'seed', 'variant', 'decks', 'endgame'].some((name) => url.searchParams.has(name));
  return url.pathname === '/' && (named || seedIn(url) !== undefined);
}

export const asksForEndgame = (url: URL) => url.searchParams.has('endgame');

/** The game that an address asks for. It throws an error fit to show if there is no such game. */
export function choicesIn(url: URL): { seed?: string; rules?: Rules } {
  const query = url.searchParams;
  const typed = seedIn(url);
  const seed = typed && parseSeed(typed);
  const variant = query.get('variant')?.trim() || (query.has('decks') ? CUSTOM : seed && USUAL_VARIANT.id);
  if (!variant) return {};
  return { seed, rules: normalize(variant) === CUSTOM ? parseRules((name) => query.get(name)) : parseVariant(variant) };
}

/** The address that deals this game again; without a seed, any game of its rules. */
export function soloAddress(
  { seed, rules, settings }: { seed?: string; rules: Rules; settings?: Settings },
  endgame = settings?.startHome === endgameStart(rules),
): string {
  const { id } = variantOf(rules);
  const game = id === USUAL_VARIANT.id && seed ? [] : [`variant=${id}`, ...(id === CUSTOM ? ruleTexts(rules) : [])];
  return [`/?${seed ?? 'play'}`, ...game, ...(endgame ? ['endgame'] : [])].join('&');
}
