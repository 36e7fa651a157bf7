import type { LocalGame } from '../../game/local/game';
import { soloAddress } from '../../game/soloAddress';
import type { Listing, OwnChallenge, Room, Waiting } from '../../protocol';
import { variantOf } from '../../rules/variant';
import { clockTime, count, dateTime, timeFromNow } from '../../ui/format';
import type { IconName } from '../../ui/Icon';

const CHALLENGES_SHOWN = 3;

export interface Item {
  href: string;
  icon: IconName;
  title: string;
  detail: string;
}

interface Sources {
  you?: string;
  server?: Waiting;
  rooms: readonly Room[];
  /** The one played last is first. */
  games: readonly LocalGame[];
}

/** What is waiting for a player, with first whatever has a clock running or people in it. */
export function waitingItems({ you, server, rooms, games }: Sources): Item[] {
  const { now = 0, challenges = [], night } = server ?? {};
  const game = games.find(({ begun, endedAt }) => begun && !endedAt);
  const more = challenges.length - CHALLENGES_SHOWN;
  const items = [
    ...rooms.map((room) => roomItem(room, you)),
    night && nightItem(night, now),
    ...challenges.slice(0, CHALLENGES_SHOWN).map((challenge) => challengeItem(challenge, now)),
    more > 0 &&
      ({ href: '/c', icon: 'ghost', title: count(more, 'more challenge'), detail: 'with deals left' } as const),
    server && !server.playedToday && dailyItem(server),
    game && gameItem(game),
  ];
  return items.filter((item) => !!item);
}

/** Nights and challenges have lines of their own. */
function roomItem(room: Room, you?: string): Item | undefined {
  const members = [...room.players, ...room.watchers].filter(({ gone }) => !gone);
  const own = members.find(({ id }) => id === you);
  if (!own || room.night || (room.challenge && !room.unranked)) return undefined;
  const item = { href: `/r/${room.code}`, icon: 'people', title: `Room ${room.code}` } as const;
  if (room.phase !== 'lobby' && room.phase !== 'finished' && room.players.includes(own) && !own.outcome) {
    const what = room.daily ? 'daily attempt' : room.settings.seats > 1 ? 'race' : 'game';
    return { ...item, icon: 'flag', title: `Your ${what} is still on`, detail: room.variantName };
  }
  const others = members.filter(({ id, bot, online }) => id !== you && online && !bot).length;
  if (others > 0) return { ...item, detail: `${count(others, 'other')} there now` };
  const invited = room.phase === 'lobby' && !room.public && room.settings.seats > 1;
  return invited ? { ...item, detail: 'Open, with nobody there just now' } : undefined;
}

function nightItem({ id, name, opensAt }: Listing, now: number): Item {
  const detail =
    opensAt <= now ? 'Match night, on now' : `Match night ${timeFromNow(opensAt, now)}, on ${dateTime(opensAt)}`;
  return { href: `/n/${id}`, icon: 'crown', title: name, detail };
}

function challengeItem({ id, name, rounds, begun, running, closesAt = 0 }: OwnChallenge, now: number): Item {
  const left = `${count(rounds - begun, 'deal')} left, closes ${timeFromNow(closesAt, now)}`;
  return { href: `/c/${id}`, icon: 'ghost', title: name, detail: running ? 'Your attempt is on the clock' : left };
}

function dailyItem({ streak, now, nextDayAt }: Waiting): Item {
  const ends = `ends ${timeFromNow(nextDayAt, now)}`;
  const detail = streak > 0 ? `Keep your ${streak}-day streak going. The day ${ends}` : `One attempt. The day ${ends}`;
  return { href: '/daily', icon: 'calendar', title: 'Today’s deal', detail };
}

function gameItem(game: LocalGame): Item {
  const detail = `${variantOf(game.rules).name}, ${clockTime(game.playedMs)} played`;
  return { href: soloAddress(game, !!game.opening), icon: 'cards', title: 'Your unfinished game', detail };
}
