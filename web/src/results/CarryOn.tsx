import { createRoom } from '../net/http';
import type { Room } from '../protocol';
import { navigate } from '../ui/navigate';
import { useAction } from '../ui/useAction';

/** Offers someone whom the clock stopped the rest of their game. */
export function CarryOn({ room, you }: { room: Room; you?: string }) {
  const [busy, run] = useAction();
  if (room.standings?.find(({ player }) => player === you)?.outcome !== 'timeout') return null;
  const carryOn = async () =>
    navigate(`/r/${(await createRoom({ carryOn: { code: room.code, race: room.race } })).code}`);
  return (
    <p class="notice row spread">
      Time ran out. You can finish your game alone, unranked.
      <button type="button" class="button small" disabled={busy} onClick={() => run(carryOn)}>
        Carry on
      </button>
    </p>
  );
}
