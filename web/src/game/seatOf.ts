import { preferences } from '../ui/preferences';
import type { GameLink } from './link';
import { Seat } from './seat';

const seats = new WeakMap<GameLink, Seat>();

/** The one seat of a link, playing by the player's preferences. Ask for it before the deal, or it misses the deal. */
export function seatOf(link: GameLink): Seat {
  const seat = seats.get(link) ?? new Seat(link, () => preferences.peek().autoplay);
  seats.set(link, seat);
  return seat;
}
