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

export function LastCall({ visit: { room, connection } }: { visit: Visit }) {
  if (!room.lastCall || !room.endsAt) return null;
  return (
    <p class="notice warning last-call" role="alert">
      <b>Last call:</b> the race ends in <TimeLeft clock={connection} until={room.endsAt} />.
    </p>
  );
}
