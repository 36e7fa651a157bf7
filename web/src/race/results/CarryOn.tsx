import type { Room } from '../../protocol';
import { explain } from '../endings';
import { useEnterRoom } from '../useEnterRoom';
import { carryOn, useLateMoves } from './late';
import './results.css';

/** Offers someone who was stopped the rest of their game. `underVerdict` leaves out what a Verdict has said already. */
export function CarryOn({ room, you = '', underVerdict }: { room: Room; you?: string; underVerdict?: boolean }) {
  const [busy, enter] = useEnterRoom();
  const late = useLateMoves(room, you);
  const own = room.standings?.find(({ player }) => player === you);
  if (own?.outcome !== 'timeout' && !late) return null;
  const why = own?.outcome === 'timeout' && !(underVerdict && own.reason === room.endReason) && explain(own.reason);
  const offer = `You can finish your game alone, unranked${late ? ', from the board that you had' : ''}.`;
  return (
    <p class="notice carry-on">
      {[why, late, offer].filter(Boolean).join(' ')}
      <button type="button" class="button primary" disabled={busy} onClick={() => enter(() => carryOn(room, you))}>
        Carry on
      </button>
    </p>
  );
}
