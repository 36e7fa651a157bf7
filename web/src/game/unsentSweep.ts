import { isNotFound } from '../net/http';
import { getRace } from '../net/rooms';
import { readStored, storedKeys, writeStored } from '../net/storage';
import { lateTurns } from './unsent';

const SWEEP_EVERY_MS = 24 * 60 * 60 * 1000;
/** A race that is gone counts as a wrong code, of which the server allows only a few. */
const MOST_GONE = 5;

/**
 * Forgets the unsent turns that nothing can use any more: their race is gone, or its result has them after all. The rest
 * stay, because a race can be carried on for as long as its result lasts. It asks the server at most once a day.
 */
export async function sweepUnsent(): Promise<void> {
  const keys = storedKeys('unsent.');
  if (keys.length === 0 || Math.abs(Date.now() - (readStored<number>('sweptAt') ?? 0)) < SWEEP_EVERY_MS) return;
  let gone = 0;
  for (const key of keys) {
    // An older page named only the room in the key.
    const [, code = '', race = readStored<{ race?: number }>(key)?.race, player] = key.split('.');
    try {
      const room = await getRace(code, Number(race));
      const raced = room.standings?.some((standing) => standing.player === player);
      if (player && room.standings && (!raced || lateTurns(room, player) === 0)) writeStored(key, undefined);
    } catch (error) {
      // Any other failure says nothing about the race, so the next visit tries again.
      if (!isNotFound(error)) return;
      writeStored(key, undefined);
      if (++gone === MOST_GONE) return;
    }
  }
  writeStored('sweptAt', Date.now());
}
