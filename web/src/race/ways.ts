import type { Choices, Rules, Settings } from '../protocol';
import { ENDGAME_SECONDS, endgameStart } from '../rules/deal';

/** The hints that each player has in a room made from the page. */
export const usualHints = 3;

export type Way = 'quick' | 'classic' | 'family' | 'match';

/** All the settings that a way to play decides. The game, the seed and who may come in are left alone. */
export function choicesFor(way: Way, rules: Pick<Rules, 'decks'>) {
  const classic = {
    preset: 'friendly',
    format: 'clear',
    limitSeconds: 1200,
    lastCallSeconds: 60,
    proven: true,
    difficulty: '',
    hintsEach: usualHints,
    startHome: 0,
    evenOut: false,
  } as const;
  const differences = {
    quick: { startHome: endgameStart(rules), limitSeconds: ENDGAME_SECONDS, lastCallSeconds: 30 },
    classic: {},
    family: { difficulty: 'easy', evenOut: true, limitSeconds: 0, lastCallSeconds: 0 },
    match: { preset: 'strict', hintsEach: 0 },
  } as const;
  return { ...classic, ...differences[way] } satisfies Choices;
}

/** The way that a room's settings are, or are nearest to. Nothing else records it, so it can't disagree with them. */
export function wayOf({ settings, rules }: { settings: Settings; rules: Pick<Rules, 'decks'> }) {
  const has = { difficulty: '', startHome: 0, evenOut: false, ...settings };
  has.hintsEach = settings.hints ? settings.hintsEach : 0;
  const changes = (way: Way) =>
    Object.entries(choicesFor(way, rules)).filter(([name, value]) => has[name as keyof typeof has] !== value).length;
  // A way is never named for a room that lacks the thing that it is known by.
  const fits = { quick: has.startHome > 0, family: has.evenOut, match: has.preset === 'strict' };
  const [way = 'classic'] = (['quick', 'family', 'match'] as const)
    .filter((each) => fits[each])
    .sort((a, b) => changes(a) - changes(b));
  return { way, changed: changes(way) > 0 } as const;
}
