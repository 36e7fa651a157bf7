import { getRace } from '../../net/http';
import { CarryOn } from '../../race/results/CarryOn';
import { Standings } from '../../race/results/Standings';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import type { RoomContext } from './context';

/** Keeps the result in sight in the lobby that a rematch opened. */
export function LastRace({ context: { room, you } }: { context: RoomContext }) {
  const race = room.race - 1;
  const last = useLoad(() => getRace(room.code, race), String(race));
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>Race {race}</h2>
        <a href={`/r/${room.code}/races/${race}`} target="_blank" rel="noopener">
          Chart and replay
        </a>
      </div>
      {last.value ? (
        <>
          <Standings room={last.value} you={you} />
          <CarryOn room={last.value} you={you} />
        </>
      ) : (
        <Pending {...last} />
      )}
    </section>
  );
}
