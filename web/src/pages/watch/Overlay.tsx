import type { RoomConnection } from '../../net/connection';
import { useConnection } from '../../net/useConnection';
import type { Room } from '../../protocol';
import { RaceClock, TimeLeft } from '../../race/clocks';
import { RaceTrack } from '../../race/RaceTrack';
import { useLanes } from '../../race/useLanes';
import { address, useTitle } from '../../ui/navigate';
import './overlay.css';

/** Live standings on a transparent page, for streaming software. `?lanes=5` sets how many show. */
export function Overlay({ code }: { code: string }) {
  useTitle('Overlay');
  const connection = useConnection(code, 'spectator');
  const room = connection.room.value;
  return (
    <main class="stream-overlay">
      {room ? (
        <Panel key={room.race} room={room} connection={connection} />
      ) : (
        <p>{connection.refusal.value?.message}</p>
      )}
    </main>
  );
}

function Panel({ room, connection }: { room: Room; connection: RoomConnection }) {
  const lanes = useLanes(room, connection);
  const most = Math.max(1, Number(address.value.searchParams.get('lanes')) || 10);
  return (
    <>
      <header>
        <h1>
          {room.variantName} · race {room.race}
        </h1>
        {room.phase === 'lobby' && 'Starting soon'}
        {room.phase === 'countdown' && <TimeLeft clock={connection} until={room.dealAt ?? 0} />}
        {room.phase === 'racing' && <RaceClock clock={connection} room={room} />}
        {room.phase === 'finished' && 'Final'}
      </header>
      <RaceTrack room={room} lanes={lanes.slice(0, most)} most={most} />
    </>
  );
}
