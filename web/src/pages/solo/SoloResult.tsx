import { useEffect, useRef } from 'preact/hooks';
import type { GameLink } from '../../game/link';
import { seatOf } from '../../game/seatOf';
import { isUntouched, raceAddress, untouchedText } from '../../race/results/kept';
import { clockTime, count } from '../../ui/format';

/** How a solo game ended, and what to do next. */
export function SoloResult({ link, onDeal }: { link: GameLink; onDeal: (same: boolean) => void }) {
  const first = useRef<HTMLButtonElement>(null);
  useEffect(() => first.current?.focus(), []);
  const room = link.room.value;
  const result = room?.standings?.[0];
  const best = result?.home ?? seatOf(link).game.value?.best ?? 0;
  const won = best === room?.goal;
  const untouched = room && result && isUntouched(room);
  const facts = result && [
    clockTime(result.elapsedMs),
    count(result.moves, 'move'),
    result.hints > 0 && count(result.hints, 'hint'),
  ];
  return (
    <section class="panel stack" aria-labelledby="solo-result">
      <h2 id="solo-result">{won ? 'You won!' : `${best} of ${room?.goal} home`}</h2>
      <p class="muted">{untouched ? untouchedText : (facts?.filter(Boolean).join(' · ') ?? 'Saving…')}</p>
      <button ref={first} type="button" class="button primary" onClick={() => onDeal(false)}>
        New game
      </button>
      <button type="button" class="button" onClick={() => onDeal(true)}>
        Same deal again
      </button>
      <p class="row spread small">
        {room && result && <a href={raceAddress(room, won ? 'replay' : 'win')}>{won ? 'Replay' : 'Show me a win'}</a>}
        <a href="/me">Statistics</a>
      </p>
    </section>
  );
}
