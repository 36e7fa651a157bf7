import { isNotFound } from '../../net/http';
import { getRace } from '../../net/rooms';
import { CarryOn } from '../../race/results/CarryOn';
import { isUntouched, raceAddress } from '../../race/results/kept';
import { Standings } from '../../race/results/Standings';
import { foldedRows } from '../../race/results/useFold';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import type { RoomContext } from './context';

/** Keeps the result in sight in the lobby that a rematch opened, if the server has one. */
export function LastRace({ context: { room, you } }: { context: RoomContext }) {
  const race = room.race - 1;
  const last = useLoad(() => getRace(room.watchCode, race), String(race));
  if (isNotFound(last.error) || (last.value && isUntouched(last.value))) return null;
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>Race {race}</h2>
        {last.value && (
          <a href={raceAddress(last.value)} target="_blank" rel="noopener">
            Chart and replay
          </a>
        )}
      </div>
      {last.value ? (
        <>
          <Standings room={last.value} you={you} most={foldedRows} />
          <CarryOn room={last.value} you={you} />
        </>
      ) : (
        <Pending {...last} />
      )}
    </section>
  );
}
