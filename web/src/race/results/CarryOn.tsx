import { createRoom } from '../../net/http';
import type { Room } from '../../protocol';
import { explain } from '../endings';
import { useEnterRoom } from '../useEnterRoom';

/** Offers someone who was stopped the rest of their game. */
export function CarryOn({ room, you }: { room: Room; you?: string }) {
  const [busy, enter] = useEnterRoom();
  const own = room.standings?.find(({ player }) => player === you);
  if (own?.outcome !== 'timeout') return null;
  const carryOn = () => createRoom({ carryOn: { code: room.watchCode, race: room.race } });
  return (
    <p class="notice row spread">
      {explain(own.reason)} You can finish your game alone, unranked.
      <button type="button" class="button small" disabled={busy} onClick={() => enter(carryOn)}>
        Carry on
      </button>
    </p>
  );
}
