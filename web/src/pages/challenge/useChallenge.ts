import { useEffect } from 'preact/hooks';
import { guest } from '../../net/guest';
import type { Challenge } from '../../protocol';
import { type Loaded, useLoad } from '../../ui/useLoad';
import type { Clock } from '../../ui/useNow';
import { getChallenge } from './api';

export const pageSize = 25;
const refreshMs = 5000;

/** A challenge, with the server's clock and the position of its table's first row. */
export interface Shown extends Challenge {
  clock: Clock;
  offset: number;
}

/** Loads a challenge, and keeps it fresh for as long as it is in sight and isn't over. */
export function useChallenge(id: string, offset: number): Loaded<Shown> {
  const { id: reader, name } = guest.value ?? {};
  const loaded = useLoad(
    async () => {
      const challenge = await getChallenge(id, offset, pageSize);
      const ahead = challenge.now - Date.now();
      return { ...challenge, offset, clock: { now: () => Date.now() + ahead } };
    },
    id,
    `${offset}/${reader}/${name}`,
  );
  const { value: shown, error, reload } = loaded;
  useEffect(() => {
    if (!shown || shown.over) return;
    const toClosing = shown.closesAt - shown.clock.now() + 200;
    const refresh = () => document.hidden || reload();
    const timer = setTimeout(refresh, toClosing > 0 ? Math.min(toClosing, refreshMs) : refreshMs);
    document.addEventListener('visibilitychange', refresh);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', refresh);
    };
  }, [shown, error]);
  return loaded;
}
