import { effect, type Signal, untracked } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { celebrate } from '../../board/celebration';
import { Hand } from '../../board/hand';
import { Keyboard } from '../../board/keyboard';
import { Pointer } from '../../board/pointer';
import { Table } from '../../board/table';
import { pilesOf } from '../../rules/move';
import { renderAfterPaint } from '../../ui/afterPaint';
import { look } from '../../ui/look';
import { preferences } from '../../ui/preferences';
import { dropPassingToasts, toast } from '../../ui/toast';
import type { Advisor } from '../advisor';
import { commentary } from '../commentary';
import type { Seat } from '../seat';
import { announce } from './announcer';
import { refereeFor, sceneOfGame } from './referee';
import { fanfare, soundOf } from './sounds';

interface Props {
  seat: Seat;
  advisor: Pick<Advisor, 'current'>;
  /** Set once the last card of a win has landed. */
  won: Signal<boolean>;
  browseWaste: () => void;
  /** Set to the board's table, for what floats over it. */
  shown?: Signal<Table | undefined>;
}

/** Ties the board to a seat. Moves go straight from signals to the cards, with no rendering between. */
export function PlayBoard({ seat, advisor, won, browseWaste, shown }: Props) {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!root.current) return;
    const lifetime = new AbortController();
    const table = new Table(root.current, true);
    if (shown) shown.value = table;
    const hand = new Hand(table, refereeFor(seat, browseWaste));
    const pointer = new Pointer(hand, lifetime.signal);
    new Keyboard(hand, lifetime.signal);
    const stops = [
      effect(() => {
        pointer.twoTaps = preferences.value.twoTaps;
        const rules = seat.rules.value;
        const chosen = look.value;
        if (rules) untracked(() => table.configure(rules, chosen));
      }),
      effect(() => {
        const [game, rules, queued] = [seat.game.value, seat.rules.value, seat.queuedDraws.value];
        if (game && rules) untracked(() => table.show(sceneOfGame(game, rules, queued)));
      }),
      effect(() => {
        const move = advisor.current.value?.move;
        if (move) hand.hint(pilesOf(move));
      }),
      effect(() => {
        if (!seat.celebrating.value) return undefined;
        const cheer = () => {
          if (table.busyMs > 0) {
            timer = setTimeout(cheer, table.busyMs);
            return;
          }
          won.value = true;
          announce('You did it!');
          fanfare();
          if (!look.peek().reducedMotion) celebrate(table.root, look.peek());
        };
        let timer = setTimeout(cheer);
        return () => clearTimeout(timer);
      }),
      seat.on((event) => {
        renderAfterPaint();
        dropPassingToasts();
        if (event.kind === 'refused') toast(`A move was taken back: ${event.message}`);
        announce(commentary(event));
        soundOf(event);
      }),
    ];
    return () => {
      lifetime.abort();
      for (const stop of stops) stop();
      table.close();
    };
  }, [seat]);
  // With the application role, the board gets the letter keys that a screen reader would otherwise keep for itself.
  return <div ref={root} class="board" role="application" aria-label="Table. Press question mark for the keys." />;
}
