import type { Room } from '../protocol';
import { clockTime } from '../ui/format';
import { type Clock, useNow } from '../ui/useNow';
import { describeLastCall } from './describe';

/** The time left until a moment on the server's clock. */
export function TimeLeft({ clock, until }: { clock: Clock; until: number }) {
  return (
    <span class="numeric" role="timer" aria-live="off" translate={false}>
      {clockTime(until - useNow(clock) + 999)}
    </span>
  );
}

/** The race's clock: down to its limit, or up from the deal where it has none. */
export function RaceClock({ clock, room }: { clock: Clock; room: Room }) {
  const now = useNow(clock);
  return (
    <span class="numeric" role="timer">
      <span translate={false}>{clockTime(room.endsAt ? room.endsAt - now + 999 : now - (room.dealAt ?? now))}</span>
      {room.endsAt ? ' left' : ''}
    </span>
  );
}

export function LastCall({ clock, room }: { clock: Clock; room: Room }) {
  if (!room.lastCall || !room.endsAt) return null;
  return (
    <p class="notice warning last-call" role="alert">
      <b>{describeLastCall(room)}</b> The race ends in <TimeLeft clock={clock} until={room.endsAt} />.
    </p>
  );
}
