import { ownIdAmong } from '../../net/guest';
import { isNotFound } from '../../net/http';
import { getRace } from '../../net/rooms';
import type { Room } from '../../protocol';
import { CarryOn } from '../../race/results/CarryOn';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import type { Day } from './useDay';

/** The way on with an attempt that the clock stopped. `attempt` is its room, if the page has that already. */
export function UnfinishedAttempt({ day, attempt }: { day: Day; attempt?: Room }) {
  const stopped = day.attempt?.date === day.date && !day.attempt.running && day.you?.home !== day.goal;
  const code = stopped && !attempt && !day.carriedOn ? day.attempt?.code : undefined;
  const found = useLoad(async () => (code ? getRace(code, 1) : undefined), code);
  if (day.carriedOn) {
    return (
      <p class="notice row spread">
        You carried on from your attempt, and that game isn’t over.
        <a class="button small" href={`/r/${day.carriedOn}`}>
          Carry on
        </a>
      </p>
    );
  }
  // An attempt that has expired leaves nothing to offer.
  if (found.error && !isNotFound(found.error)) return <Pending {...found} />;
  const room = attempt ?? found.value;
  return room ? <CarryOn room={room} you={ownIdAmong(room.players)} /> : null;
}
