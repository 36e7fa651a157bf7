import { useEffect, useRef } from 'preact/hooks';
import { quickMatch } from '../../net/rooms';
import { navigate } from '../../ui/navigate';
import { toast, toastError } from '../../ui/toast';
import { useAction } from '../../ui/useAction';
import type { RoomContext } from './context';

/** Goes to the room where quick match is gathering people now, unless this is it. */
async function matchAgain({ room, connection }: RoomContext, options?: { replace: boolean }): Promise<void> {
  const next = await quickMatch(room.variant, room.settings.startHome);
  if (next.code === room.code || !location.pathname.toUpperCase().includes(room.code)) return;
  connection.send({ type: 'leave' });
  navigate(`/r/${next.code}`, options);
}

export function NewRivals({ context, gold }: { context: RoomContext; gold?: boolean }) {
  const [busy, run] = useAction();
  return (
    <button
      type="button"
      class={gold ? 'button large gold' : 'button large'}
      disabled={busy}
      onClick={() => run(() => matchAgain(context))}
    >
      New rivals
    </button>
  );
}

/** Says that a quick match's countdown was called off, and looks for rivals again: newcomers may have been sent elsewhere meanwhile. */
export function useCalledOff(context: RoomContext): void {
  const { room, racer } = context;
  const last = useRef(room);
  useEffect(() => {
    const was = last.current;
    last.current = room;
    if (!room.public || room.race !== was.race || was.phase !== 'countdown' || room.phase !== 'lobby') return;
    toast('The race is off, because a player left before the deal.');
    if (racer && room.race === 1 && room.players.length === 1) matchAgain(context, { replace: true }).catch(toastError);
  }, [room.phase, room.race]);
}
