import { useLateMoves } from '../../race/results/late';
import type { RoomContext } from './context';

/** For a racer who was stopped while offline, as the others play on. */
export function LateMoves({ context: { room, you } }: { context: RoomContext }) {
  const late = useLateMoves(room, you);
  if (!late) return null;
  return (
    <p class="notice warning" role="status">
      {late} Once the race is over, you can carry on from the board that you had.
    </p>
  );
}
