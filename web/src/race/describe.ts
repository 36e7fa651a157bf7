import type { Room, Rules } from '../protocol';
import { clockTime, count, duration } from '../ui/format';

const builds = { suit: 'build by suit', alternate: 'alternate colours', any: 'build on any suit' };

export function describeRules({ decks, columns, rows, passes, build, takeback }: Rules): string {
  const parts = [
    count(decks, 'deck'),
    `${columns} columns of ${rows}`,
    passes === 1 ? 'one pass' : `${passes} passes`,
    builds[build],
  ];
  return [...parts, ...(takeback ? ['take back'] : [])].join(' · ');
}

/** What the race is for, in a few words. */
export function describeGoal({ settings: { format, limitSeconds, startHome }, goal }: Room): string {
  const from = startHome ? `, starting with ${startHome} home` : '';
  if (format === 'sprint') return `Most cards home in ${duration(limitSeconds)}${from}`;
  const aim = (format === 'first-to' ? `First to ${count(goal, 'card')} home` : 'Clear the deal') + from;
  return limitSeconds ? `${aim}, within ${duration(limitSeconds)}` : aim;
}

/** What is known of the deal, from the countdown on. */
export function describeDeal(room: Room): string[] {
  const labels = [room.proven ? 'Winnable' : 'May not be winnable'];
  if (!room.proven && !room.known && room.settings.proven) labels[0] = 'Random deal: no winnable one was ready';
  if (room.difficulty) labels.push(`Rated ${room.difficulty}`);
  if (room.known) labels.push('Known deal');
  if (room.unranked) labels.push('Unranked');
  return labels;
}

/** Why a race is in its last call. */
export function describeLastCall({ settings, players }: Room): string {
  const cleared = settings.lastCallSeconds && players.some(({ outcome }) => outcome === 'cleared');
  return cleared ? 'Someone’s done!' : 'Everyone still playing is offline.';
}

/** Which of its room's races this is. */
export function nameOfRace({ night, race }: Room): string {
  return night ? `Round ${race} of ${night.rounds}` : `Race ${race}`;
}

/** A tab's title, with the seed as soon as it is known. */
export function titleOf(room: Room): string {
  if (room.night?.name) return room.night.name;
  return room.seed ? `${room.variantName} #${room.seed}` : `${room.variantName}, room ${room.code}`;
}

/** An attempt's result in a few words. */
export function describeAttempt({ home, elapsedMs }: { home: number; elapsedMs: number }, goal: number): string {
  if (home === goal) return `Cleared in ${clockTime(elapsedMs)}`;
  return `${home} of ${goal} home${home ? ` in ${clockTime(elapsedMs)}` : ''}`;
}
