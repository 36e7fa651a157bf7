import { getRace, guest } from '../../net/http';
import type { Room } from '../../protocol';
import { CarryOn } from '../../race/results/CarryOn';
import { useLoad } from '../../ui/useLoad';
import type { Day } from './useDay';

/** The way on with an attempt that the clock stopped. `attempt` is its room, if the page has that already. */
export function UnfinishedAttempt({ day, attempt }: { day: Day; attempt?: Room }) {
  const stopped = day.attempt?.date === day.date && !day.attempt.running && day.you?.home !== day.goal;
  const code = stopped && !attempt && !day.carriedOn ? day.attempt?.code : undefined;
  // This fails once the attempt has expired, and there is then nothing to offer.
  const found = useLoad(async () => (code ? getRace(code, 1) : undefined), code).value;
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
  const room = attempt ?? found;
  return room ? <CarryOn room={room} you={guest.value?.id} /> : null;
}
