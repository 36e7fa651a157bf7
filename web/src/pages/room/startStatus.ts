import type { Player, Room } from '../../protocol';

type Seated = Pick<Player, 'id' | 'label' | 'online' | 'ready' | 'bot'>;
type Lobby = Pick<Room, 'race' | 'public' | 'host'> & { players: Seated[] };

/** Whether the start is due, and waits only for a deal or for the win that head starts are taken from. */
export const isDealing = ({ countdownAt }: Pick<Room, 'countdownAt'>, now: number) =>
  !!countdownAt && countdownAt <= now;

/** What a lobby that isn't counting down is waiting for. */
export function startStatus(room: Lobby, hosting: boolean): string {
  const people = room.players.filter(({ bot }) => !bot);
  const present = people.filter(({ online }) => online);
  const away = people.filter(({ online }) => !online);
  // The host has no Ready button, and is ready only by having asked for the rematch.
  const unreadyHost = present.find(({ id, ready }) => id === room.host && !ready);
  const asked = present.filter((player) => player !== unreadyHost);
  const ready = asked.length ? `${asked.filter((player) => player.ready).length} of ${asked.length} ready. ` : '';
  const upToHost = ready + (hosting ? 'Start when you like.' : 'The host starts the race.');
  if (room.public && room.race === 1) return 'Looking for rivals…';
  if (people.length === 0 && room.public) return 'Nobody has a seat. A race needs at least one person.';
  if (room.players.length === 0) return 'Nobody has a seat. A race needs a person or a bot.';
  if (people.length === 0) return `Only bots have seats. ${upToHost}`;
  if (room.players.length === 1 && away.length === 0) {
    if (room.public) return 'The rivals have gone.';
    return hosting ? 'Invite friends, add a bot, or start alone.' : upToHost;
  }
  if (room.race === 1 || unreadyHost) return upToHost;
  if (present.length > 1 || away.length === 0) return `${ready}It starts when everyone is.`;
  // The name is isolated, so that one written from right to left doesn't reorder the sentence.
  const who = away.length === 1 ? `\u2068${away[0]?.label}\u2069, who is` : `${away.length} players who are`;
  const otherwise = present.length ? ` ${hosting ? 'You' : 'The host'} can start without them.` : '';
  return `Waiting for ${who} offline.${otherwise}`;
}
