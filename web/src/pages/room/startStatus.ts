import type { Player, Room } from '../../protocol';

type Seated = Pick<Player, 'label' | 'online' | 'ready' | 'bot'>;
type Lobby = Pick<Room, 'race' | 'public'> & { players: Seated[] };

/** What a lobby that isn't counting down is waiting for. */
export function startStatus(room: Lobby, hosting: boolean): string {
  const people = room.players.filter(({ bot }) => !bot);
  const present = people.filter(({ online }) => online);
  const away = people.filter(({ online }) => !online);
  const ready = `${present.filter((player) => player.ready).length} of ${present.length} ready.`;
  if (room.public && room.race === 1) return 'Looking for rivals…';
  if (people.length === 0) return 'Nobody has a seat. A race needs at least one person.';
  if (room.players.length === 1 && away.length === 0) {
    if (room.public) return 'The rivals have gone.';
    return hosting ? 'Invite friends, add a bot, or start alone.' : `${ready} The host starts the race.`;
  }
  if (room.race === 1) return hosting ? ready : `${ready} The host starts the race.`;
  if (present.length > 1 || away.length === 0) return `${ready} It starts when everyone is.`;
  // The name is isolated, so that one written from right to left doesn't reorder the sentence.
  const who = away.length === 1 ? `\u2068${away[0]?.label}\u2069, who is` : `${away.length} players who are`;
  const otherwise = present.length ? ` ${hosting ? 'You' : 'The host'} can start without them.` : '';
  return `Waiting for ${who} offline.${otherwise}`;
}
