import { useEffect } from 'preact/hooks';
import { carryOver, gameId, lateTurns, readUnsent, writeUnsent } from '../../game/unsent';
import { createRoom, getRace } from '../../net/rooms';
import type { Room } from '../../protocol';
import { count } from '../../ui/format';
import { toast } from '../../ui/toast';

const lastMoves = (late: number) => (late === 1 ? 'last move' : `last ${count(late, 'move')}`);

function markTold(room: Room, you: string): void {
  const unsent = readUnsent(gameId(room, you));
  if (unsent) writeUnsent(gameId(room, you), { ...unsent, told: true });
}

/** The sentence to show a player whose race ended before all their moves had arrived, or undefined. */
export function useLateMoves(room: Room, you = ''): string | undefined {
  const late = lateTurns(room, you);
  useEffect(() => {
    if (late > 0) markTold(room, you);
  }, [room.watchCode, room.race, you, late]);
  if (late === 0) return undefined;
  return `Your ${lastMoves(late)} didn’t reach the server in time, so the result leaves ${late === 1 ? 'it' : 'them'} out.`;
}

/** Tells a player of moves that came too late for an earlier race, whose result is no longer on the room's page. */
export function useEarlierLateMoves(room: Room, you: string): void {
  // A lobby shows the race before it.
  const latest = room.race - (room.phase === 'lobby' ? 2 : 1);
  useEffect(() => {
    const tell = (ended: Room) => {
      const late = lateTurns(ended, you);
      if (late === 0) return;
      markTold(ended, you);
      toast(`Race ${ended.race} ended without your ${lastMoves(late)}. You can carry it on from your games.`);
    };
    for (let race = 1; race <= latest; race++) {
      const unsent = readUnsent({ ...gameId(room, you), race });
      // After a failure the player stays untold, so the next visit tries again.
      if (unsent && !unsent.told) getRace(room.watchCode, race).then(tell, () => {});
    }
  }, [room.watchCode, latest, you]);
}

/** Opens an unranked game from the board that a player had at the end of a race, late moves included. */
export async function carryOn(room: Room, you: string): Promise<Room> {
  const next = await createRoom({ carryOn: { code: room.watchCode, race: room.race, player: you } });
  // The race may have been played as a guest who has since been merged.
  carryOver(gameId(room, you), gameId(next, next.host ?? you));
  return next;
}
