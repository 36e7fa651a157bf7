import { useRef } from 'preact/hooks';
import type { Ghost, Room } from '../protocol';
import { useNow } from '../ui/useNow';
import { ghostLanes, type Lane, rank } from './lanes';

/** The field, best first, with the room's ghosts and any others running by the race's clock. */
export function useLanes(room: Room, clock: { now(): number }, extraGhosts: readonly Ghost[] = []): Lane[] {
  const ghosts = [...(room.ghosts ?? []), ...extraGhosts];
  const now = useNow(clock, ghosts.length ? 500 : 60_000);
  const lanes = useRef<Lane[]>([]);
  lanes.current = rank([...room.players, ...ghostLanes(ghosts, now - (room.dealAt ?? now))], lanes.current);
  return lanes.current;
}
