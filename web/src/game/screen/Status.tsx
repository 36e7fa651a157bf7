import { home } from '../../rules/position';
import { clockTime, count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { useNow } from '../../ui/useNow';
import type { Seat } from '../seat';
import { describeTable } from './describeTable';

function Clock({ seat }: { seat: Seat }) {
  const now = useNow(seat.link);
  const room = seat.link.room.value;
  if (!room) return null;
  const { dealAt = now, endsAt } = room;
  const left = room.phase === 'racing' && endsAt ? endsAt - now : undefined;
  const played = (room.phase === 'finished' ? (endsAt ?? now) : now) - dealAt;
  return (
    <span class={left !== undefined && left < 60_000 ? 'play-figure urgent' : 'play-figure'} role="timer">
      <b translate={false}>{clockTime(left === undefined ? played : left + 999)}</b>{' '}
      {left !== undefined && <small>left</small>}
    </span>
  );
}

function Offline({ seat }: { seat: Seat }) {
  const unsaved = seat.journal.value?.unsaved.value;
  return <span class="play-offline">Offline · {unsaved ? `${count(unsaved, 'move')} kept` : 'reconnecting'}</span>;
}

/** The line that says what is being played, and how it stands. */
export function Status({ seat }: { seat: Seat }) {
  const room = seat.link.room.value;
  const game = seat.game.value;
  const offline = seat.link.status.value === 'reconnecting';
  const about = [room?.seed && `#${room.seed}`, room && describeTable(room)];
  return (
    <header class="play-status">
      <a href="/" aria-label="Fortyrace home page">
        <Icon name="home" />
      </a>
      <div class={offline ? 'play-title offline' : 'play-title'}>
        <h1>
          {room?.variantName ?? 'Dealing…'} <small>{about.filter(Boolean).join(' · ')}</small>
        </h1>
        <div role="status">{offline && <Offline seat={seat} />}</div>
      </div>
      {room && game && (
        <>
          <span class="play-figure play-home">
            <b translate={false}>{home(game.position)}</b>
            <small>/{room.goal} home</small>
          </span>
          <Clock seat={seat} />
        </>
      )}
    </header>
  );
}
