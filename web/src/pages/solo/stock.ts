import { effect } from '@preact/signals';
import { topUpSeeds } from '../../net/seeds';
import { keepGuide } from '../../net/worker';
import { USUAL_VARIANT } from '../../rules/variant';
import { address } from '../../ui/navigate';
import { preferences } from '../../ui/preferences';
import { preferredKind } from './rising';

/** How long a choice of game must stand, so that arrowing through a list orders nothing. */
const SETTLE_MS = 3_000;
/** A crowd that arrives for a race has better things to ask of the server. */
const IN_ROOM_MS = 60_000;
/** Endgames are larger, so they wait until the visitor has stayed a while. */
const ENDGAMES_AFTER_MS = 20_000;
/** The guided game is no part of a first load, but it must be there before the signal goes. */
const GUIDE_AFTER_MS = 8_000;

let later: ReturnType<typeof setTimeout> | undefined;

function topUp(): void {
  const { rules = USUAL_VARIANT.rules } = preferences.peek();
  const deals = preferredKind();
  void topUpSeeds(rules, deals);
  clearTimeout(later);
  later = setTimeout(() => topUpSeeds(rules, deals, true), ENDGAMES_AFTER_MS);
  setTimeout(keepGuide, GUIDE_AFTER_MS);
}

/** Keeps seeds of the preferred game in stock from any page, for a first solo game that has no signal. */
export function keepStocked(): void {
  let delay = address.peek().pathname.startsWith('/r/') ? IN_ROOM_MS : 0;
  effect(() => {
    void preferences.value;
    const timer = setTimeout(topUp, delay);
    delay = SETTLE_MS;
    return () => clearTimeout(timer);
  });
  addEventListener('online', topUp);
}
