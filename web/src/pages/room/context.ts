import type { RoomConnection } from '../../net/connection';
import type { Command, Player, Room } from '../../protocol';
import { toast } from '../../ui/toast';
import type { ChatState } from './chatState';

/** What every part of the room's page needs: the room, the reader's part in it, and the means to send commands. */
export interface RoomContext {
  connection: RoomConnection;
  chat: ChatState;
  room: Room;
  /** The reader's id in the room. It is empty on the spectators' page. */
  you: string;
  /** The reader's entry in this race, unless they sit it out. */
  racer?: Player;
  /** The reader's entry among the players, or among those who sit out. */
  member?: Player;
  hosting: boolean;
  /** The reader was removed by the host, and has come back to watch. */
  removed: boolean;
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
  const removed = connection.welcome.value?.removed === true;
  return { connection, chat, room, you, racer, member, hosting: you !== '' && room.host === you, removed, send };
}
