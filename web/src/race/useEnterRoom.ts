import type { Room } from '../protocol';
import { navigate } from '../ui/navigate';
import { useAction } from '../ui/useAction';

/** Asks the server for a room, one request at a time, and goes to it. */
export function useEnterRoom(): [busy: boolean, enter: (open: () => Promise<Room>) => void] {
  const [busy, run] = useAction();
  return [busy, (open) => run(async () => navigate(`/r/${(await open()).code}`))];
}
