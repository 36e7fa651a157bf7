// An earlier release played solo games in rooms on the server, and listed the unfinished ones in the browser.
import { seatOf } from '../../game/seatOf';
import { RoomConnection } from '../../net/connection';
import { findGuest } from '../../net/guest';
import { Refusal } from '../../net/http';
import { getRoom } from '../../net/rooms';
import { readStored, writeStored } from '../../net/storage';
import type { Room } from '../../protocol';

type Listed = Pick<Room, 'code' | 'seed' | 'rules'>;

/** How long a game that was left gets to send its last moves. */
const CLOSE_DELAY_MS = 10_000;

export const listedRooms = () => readStored<Listed[]>('solo') ?? [];

/** Replaces a room in the list, or takes it out. */
function relist(code: string, ...room: Listed[]): void {
  const rooms = [...room, ...listedRooms().filter((other) => other.code !== code)];
  writeStored('solo', rooms.length > 0 ? rooms : undefined);
}

async function stillOpen(code: string): Promise<boolean> {
  try {
    const [room, guest] = await Promise.all([getRoom(code), findGuest()]);
    return room.phase !== 'finished' && room.host === guest?.id;
  } catch (error) {
    // Only a room that no longer exists is given up. A server that is briefly down must not cost the player their
    // game.
    if (error instanceof Refusal && (error.status === 404 || error.code === 'room-damaged')) return false;
    throw error;
  }
}

/** Takes the seat of a listed room, if it is still the player's to play. */
export async function resumeRoom(code: string): Promise<RoomConnection | undefined> {
  if (!(await stillOpen(code))) {
    relist(code);
    return undefined;
  }
  const connection = new RoomConnection(code);
  seatOf(connection);
  connection.on((event) => {
    if (event.type !== 'welcome' && event.type !== 'room') return;
    const { phase, seed, rules } = event.room;
    if (event.type === 'welcome' && phase === 'lobby') connection.send({ type: 'start' });
    if (phase === 'finished') relist(code);
    else relist(code, { code, seed, rules });
  });
  return connection;
}

/** Ends a game that the player has left for another, unless it is being played in another tab. */
export function abandonRoom(connection: RoomConnection): void {
  const seat = seatOf(connection);
  if (connection.status.peek() !== 'replaced') {
    if (seat.begun) seat.resign();
    relist(connection.code);
  }
  setTimeout(() => connection.close(), CLOSE_DELAY_MS);
}
