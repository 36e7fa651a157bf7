import { clockTime } from '../ui/format';
import { useNow } from '../ui/useNow';
import type { Visit } from './visit';

/** The time left until a moment on the server's clock. */
export function TimeLeft({ clock, until }: { clock: { now(): number }; until: number }) {
  return (
    <span class="numeric" role="timer" aria-live="off">
      {clockTime(until - useNow(clock) + 999)}
    </span>
  );
}

/** The race's clock: down to its limit, or up from the deal where it has none. */
export function RaceClock({ connection, room }: Pick<Visit, 'connection' | 'room'>) {
  const now = useNow(connection);
  return (
    <span class="numeric" role="timer">
      {room.endsAt ? `${clockTime(room.endsAt - now + 999)} left` : clockTime(now - (room.dealAt ?? now))}
    </span>
  );
}

/** Warns of whatever is about to end this player's race early. */
export function Deadlines({ visit: { room, racer, connection } }: { visit: Visit }) {
  const idleUntil = racer?.outcome ? undefined : racer?.idleUntil;
  return (
    <>
      {idleUntil && (
        <p class="notice warning deadline" role="alert">
          <b>Still there?</b> Move within <TimeLeft clock={connection} until={idleUntil} /> to stay in the race.
        </p>
      )}
      {room.lastCall && room.endsAt && (
        <p class="notice warning deadline" role="alert">
          <b>Last call:</b> the race ends in <TimeLeft clock={connection} until={room.endsAt} />.
        </p>
      )}
    </>
  );
}
