import { useRef } from 'preact/hooks';
import type { Room } from '../protocol';
import { type Clock, useNow } from '../ui/useNow';
import { ghostLanes, type Lane, rank } from './lanes';

/** The lanes in order of place, including the room's ghosts, which advance by the race's clock. */
export function useLanes(room: Room, clock: Clock): Lane[] {
  const ghosts = room.ghosts ?? [];
  const now = useNow(clock, ghosts.length ? 500 : 60_000);
  const lanes = useRef<Lane[]>([]);
  lanes.current = rank([...room.players, ...ghostLanes(ghosts, now - (room.dealAt ?? now))], lanes.current);
  return lanes.current;
}
