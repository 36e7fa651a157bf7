import type { Room } from '../protocol';
import { type Clock, useNow } from '../ui/useNow';
import { type Lane, lanesOf } from './lanes';

/** The lanes in order of place, including the room's ghosts, which advance by the race's clock. */
export function useLanes(room: Room, clock: Clock): Lane[] {
  const now = useNow(clock, room.ghosts?.length ? 500 : 60_000);
  return lanesOf(room, now - (room.dealAt ?? now));
}
