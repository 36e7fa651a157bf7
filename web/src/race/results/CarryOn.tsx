import { createRoom } from '../../net/http';
import type { Room } from '../../protocol';
import { useEnterRoom } from '../useEnterRoom';

/** Offers someone whom the clock stopped the rest of their game. */
export function CarryOn({ room, you }: { room: Room; you?: string }) {
  const [busy, enter] = useEnterRoom();
  if (room.standings?.find(({ player }) => player === you)?.outcome !== 'timeout') return null;
  const carryOn = () => createRoom({ carryOn: { code: room.watchCode, race: room.race } });
  return (
    <p class="notice row spread">
      Time ran out. You can finish your game alone, unranked.
      <button type="button" class="button small" disabled={busy} onClick={() => enter(carryOn)}>
        Carry on
      </button>
    </p>
  );
}
