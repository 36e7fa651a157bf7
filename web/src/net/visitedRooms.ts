import { readStored, writeStored } from './storage';

const KEPT = 3;
const KEPT_MS = 24 * 3_600_000;

const visits = () => Object.entries(readStored<Record<string, number>>('visited') ?? {}).sort(([, a], [, b]) => b - a);

/** The codes of the last rooms in which this browser had a seat, if that was within a day, the latest first. */
export const visitedRooms = () => visits().flatMap(([code, at]) => (Date.now() - at < KEPT_MS ? [code] : []));

export function noteVisit(code: string): void {
  const others = visits().filter(([other]) => other !== code);
  writeStored('visited', Object.fromEntries([[code, Date.now()], ...others].slice(0, KEPT)));
}
