import type { Room } from '../../protocol';
import { longWait } from '../../race/night/text';
import { clockTime } from '../../ui/format';
import { type Clock, useNow } from '../../ui/useNow';
import { BigClock } from './Header';

const urgentMs = 30_000;
const hourMs = 3_600_000;

/** The time that matters now: what is left of the race, or the wait for the next one. */
export function LiveClock({ room, clock }: { room: Room; clock: Clock }) {
  const now = useNow(clock);
  const { phase, night, endsAt, race } = room;
  const until = (moment: number) => clockTime(moment - now + 999);
  if (phase === 'racing') {
    if (!endsAt) return <BigClock label="Time" time={clockTime(now - (room.dealAt ?? now))} />;
    const urgent = room.lastCall || endsAt - now <= urgentMs;
    return <BigClock label={room.lastCall ? 'Ends in' : 'Time left'} time={until(endsAt)} urgent={urgent} />;
  }
  if (night?.endedAt) return null;
  const inLobby = room.countdownAt ?? (race === 1 ? night?.startsAt : undefined);
  const start = phase === 'finished' ? night?.nextRoundAt : inLobby;
  if (!start || start <= now) return null;
  if (start - now > 10 * hourMs) return <p class="stage-wait">Starts in {longWait(start - now)}</p>;
  return <BigClock label={phase === 'finished' ? `Round ${race + 1} in` : 'Starts in'} time={until(start)} />;
}
