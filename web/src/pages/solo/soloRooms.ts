import { choicesIn, soloAddress } from '../../game/soloAddress';
import { ensureGuest } from '../../net/guest';
import { Refusal } from '../../net/http';
import { createRoom, getRoom } from '../../net/rooms';
import type { Choices, Room } from '../../protocol';
import { sameRules } from '../../rules/compare';
import { preferences, setPreferences } from '../../ui/preferences';
import { readStored, writeStored } from '../../ui/storage';

/** A solo game that this browser has begun and not ended. */
type Unfinished = Pick<Room, 'code' | 'seed' | 'variant' | 'rules'>;

const REMEMBERED = 20;
const unfinished = () => readStored<Unfinished[]>('solo') ?? [];

/** Notes a game as the latest, or forgets it once it is over. */
export function remember({ code, seed, variant, rules, phase }: Room): void {
  const others = unfinished().filter((game) => game.code !== code);
  writeStored(
    'solo',
    (phase === 'finished' ? others : [{ code, seed, variant, rules }, ...others]).slice(0, REMEMBERED),
  );
}

/** Opens a solo room, on a deal of the kind that the player prefers unless a seed is given. */
export function dealRoom({ seed, variant, rules }: Pick<Choices, 'seed' | 'variant' | 'rules'>): Promise<Room> {
  const { deals } = preferences.peek();
  const kind = deals === 'usual' ? {} : deals === 'random' ? { proven: false } : { proven: true, difficulty: deals };
  return createRoom({
    seats: 1,
    variant,
    rules,
    ...(seed === undefined ? kind : { seed }),
  });
}

async function stillOpen(code: string): Promise<Room | undefined> {
  try {
    const [room, guest] = await Promise.all([getRoom(code), ensureGuest()]);
    return room.phase !== 'finished' && room.host === guest.id ? room : undefined;
  } catch (error) {
    // Only a room that no longer exists is given up. A server that is briefly down must not cost the player their
    // game.
    if (error instanceof Refusal && (error.status === 404 || error.code === 'room-damaged')) return undefined;
    throw error;
  }
}

/** The room for an address: the unfinished game that it names, or else a new one. */
export async function roomFor(url: URL): Promise<Room> {
  const asked = choicesIn(url);
  const { rules } = preferences.peek();
  const fits = (game: Unfinished) =>
    asked.variant
      ? soloAddress({ ...game, seed: asked.seed && game.seed }) === soloAddress(asked)
      : !rules || sameRules(game.rules, rules);
  const begun = unfinished().find(fits);
  const wanted = asked.variant || !rules ? asked : { rules };
  const room = (begun && (await stillOpen(begun.code))) ?? (await dealRoom(wanted));
  // Asking for a variant by name makes it the preferred one, but following a link to one deal doesn't.
  if (asked.variant && !asked.seed) setPreferences({ rules: room.rules });
  return room;
}
