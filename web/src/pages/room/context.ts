import type { RoomConnection } from '../../net/connection';
import type { Command, Player, Room } from '../../protocol';
import { toast } from '../../ui/toast';
import type { ChatState } from './chatState';

/** A room as this page stands in it. */
export interface RoomContext {
  connection: RoomConnection;
  chat: ChatState;
  room: Room;
  /** This page's id in the room; empty on the spectators' page. */
  you: string;
  /** Its entry in this race, unless it sits out. */
  racer?: Player;
  /** Its entry among the players or the watchers. */
  member?: Player;
  hosting: boolean;
  /** Sends a command, or says why it can't. */
  send: (command: Command) => boolean;
}

export function roomContext(connection: RoomConnection, chat: ChatState, room: Room): RoomContext {
  const you = connection.role === 'player' ? connection.you.value : '';
  const racer = room.players.find(({ id }) => id === you);
  const send = (command: Command) => {
    const sent = connection.send(command);
    if (!sent) toast('You are offline. Try again in a moment.');
    return sent;
  };
  const member = racer ?? room.watchers.find(({ id }) => id === you);
  return { connection, chat, room, you, racer, member, hosting: you !== '' && room.host === you, send };
}
