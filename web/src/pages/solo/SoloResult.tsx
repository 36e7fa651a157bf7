import type { FunctionComponent } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { LocalGame } from '../../game/local/game';
import { LocalLink } from '../../game/local/link';
import { seatOf } from '../../game/seatOf';
import { keepsCookies } from '../../net/cookies';
import { refusedUpload, uploadedCodes } from '../../net/uploads';
import type { Room, Standing } from '../../protocol';
import { isUntouched, raceAddress, untouchedText } from '../../race/results/kept';
import { Dialog } from '../../ui/Dialog';
import { clockTime, count } from '../../ui/format';
import { lazyExtra } from '../../ui/lazy';
import type { SoloLink } from './soloGames';

// It needs a signal, so it waits until the server has the game.
const KeepOffer = lazyExtra(async () => (await import('../../race/results/KeepOffer')).KeepOffer);

/** It is handed in, because it loads with the later pages. */
export type WinView = FunctionComponent<{ game: LocalGame }>;

/** The clock as it stopped, and the rest of what there is to say of a game. */
function describe({ dealAt = 0, endsAt = 0 }: Room, { moves, hints }: Standing): string {
  return [clockTime(endsAt - dealAt), count(moves, 'move'), hints > 0 && count(hints, 'hint')]
    .filter(Boolean)
    .join(' · ');
}

/** Why a game that was played is not in the player's statistics. */
function describeWait({ game, kept }: LocalLink): string | undefined {
  if (game.carriedOn) return 'Only the first five minutes count in your statistics.';
  if (!game.counts || uploadedCodes.value[game.id]) return undefined;
  if (refusedUpload.value?.id === game.id) return `The server didn’t keep this game. ${refusedUpload.value.reason}`;
  if (!keepsCookies()) return 'Allow cookies for this site, and this game joins your statistics.';
  const wait = 'This game joins your statistics as soon as the server can be reached.';
  return kept.value ? wait : `${wait} Keep this page open until then.`;
}

/** Shows a win for a game that the server doesn't have, and so has no page for. */
function ShowWin({ game, SoloWin }: { game: LocalGame; SoloWin: WinView }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button quiet small" onClick={() => setOpen(true)}>
        Show me a win
      </button>
      {open && (
        <Dialog title="A win from the start" wide onClose={() => setOpen(false)}>
          <SoloWin game={game} />
        </Dialog>
      )}
    </>
  );
}

interface Props {
  link: SoloLink;
  onDeal: (same: boolean) => void;
  onCarryOn: () => void;
  SoloWin: WinView;
}

/** How a solo game ended, and what to do next. */
export function SoloResult({ link, onDeal, onCarryOn, SoloWin }: Props) {
  const first = useRef<HTMLButtonElement>(null);
  useEffect(() => first.current?.focus(), []);
  const room = link.room.value;
  if (!room) return null;
  const local = link instanceof LocalLink ? link : undefined;
  const result = room.standings?.[0];
  const best = result?.home ?? seatOf(link).game.value?.best ?? 0;
  const won = best === room.goal;
  const unkept = result && (local ? !local.game.counts : isUntouched(room));
  const untouched = unkept && !local?.game.carriedOn;
  const watchCode = local ? uploadedCodes.value[local.code] : result && room.watchCode;
  const outOfTime = local && result?.outcome === 'timeout';
  const wait = local && describeWait(local);
  return (
    <>
      <section class="panel stack" aria-labelledby="solo-result">
        <h2 id="solo-result">{won ? 'You won!' : `${best} of ${room.goal} home`}</h2>
        <p class="muted">
          {outOfTime && 'Time ran out. '}
          {untouched ? untouchedText : result ? describe(room, result) : 'Saving…'}
        </p>
        <button ref={first} type="button" class="button primary" onClick={() => onDeal(false)}>
          New game
        </button>
        <button type="button" class="button" onClick={() => onDeal(true)}>
          Same deal again
        </button>
        {outOfTime && (
          <button type="button" class="button" onClick={onCarryOn}>
            Carry on
          </button>
        )}
        {watchCode && !won && !unkept && (
          <a class="button" href={raceAddress({ watchCode, race: room.race }, 'review')}>
            Review the game
          </a>
        )}
        {wait && <p class="muted small">{wait}</p>}
        <div class="row spread small">
          {watchCode && (
            <a href={raceAddress({ watchCode, race: room.race }, won ? 'replay' : 'win')}>
              {won ? 'Replay' : 'Show me a win'}
            </a>
          )}
          {local && unkept && !won && <ShowWin game={local.game} SoloWin={SoloWin} />}
          <a href="/c/new">Challenge a friend</a>
          <a href="/me">Statistics</a>
        </div>
      </section>
      {won && !unkept && watchCode && <KeepOffer what="this win" />}
    </>
  );
}
