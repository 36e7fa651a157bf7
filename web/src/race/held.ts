import { MaxHeldByFollowed, type Room, type Watched } from '../protocol';
import { count } from '../ui/format';
import { nameOf } from './Racer';

/** Some racers in a few words: "Ann", "Ann and Ben", "Ann and 21 others". It is empty for nobody. */
export function nameSome(room: Room, ids: readonly string[]): string {
  const [first, second, ...rest] = ids.flatMap((id) => room.players.find((player) => player.id === id) ?? []);
  // Isolating each name keeps one that is written from right to left from reordering the sentence.
  const isolated = (player: NonNullable<typeof first>) => `\u2068${nameOf(player)}\u2069`;
  if (!first) return '';
  if (!second) return isolated(first);
  return `${isolated(first)} and ${rest.length ? count(rest.length + 1, 'other') : isolated(second)}`;
}

/** Whom a board waits for, or nothing if it is live. */
export function waitsFor(room: Room, watched?: Watched): string | undefined {
  if (!watched?.held) return undefined;
  const { heldBy = [] } = watched;
  return heldBy.length > MaxHeldByFollowed ? 'many racers' : nameSome(room, heldBy) || 'a slower racer';
}
