import { guest } from '../../net/guest';
import type { Challenge } from '../../protocol';
import { type Loaded, useLoad } from '../../ui/useLoad';
import type { Clock } from '../../ui/useNow';
import { useRefresh, waitAtMost } from '../../ui/useRefresh';
import { getChallenge } from './api';

export const pageSize = 25;
const refreshMs = 5000;

/** A challenge, with the server's clock and the position of its table's first row. */
export interface Shown extends Challenge {
  clock: Clock;
  offset: number;
}

/** Removals can leave a page past the table's end, which gives way to the last one. */
async function loadPage(id: string, offset: number): Promise<Challenge & { offset: number }> {
  const challenge = await getChallenge(id, offset, pageSize);
  if (challenge.table.length > 0 || offset === 0) return { ...challenge, offset };
  return loadPage(
    id,
    Math.max(0, Math.min(offset / pageSize, Math.ceil(challenge.entrants / pageSize)) - 1) * pageSize,
  );
}

function waitFor({ over, closesAt, clock }: Shown): number | undefined {
  return over ? undefined : waitAtMost(refreshMs, clock, [closesAt]);
}

/** Loads a challenge, and keeps it fresh for as long as it is in sight and isn't over. */
export function useChallenge(id: string, offset: number): Loaded<Shown> {
  const { id: reader, name } = guest.value ?? {};
  const loaded = useLoad(
    async () => {
      const challenge = await loadPage(id, offset);
      const ahead = challenge.now - Date.now();
      return { ...challenge, clock: { now: () => Date.now() + ahead } };
    },
    id,
    `${offset}/${reader}/${name}`,
  );
  useRefresh(loaded, loaded.value && waitFor(loaded.value));
  return loaded;
}
