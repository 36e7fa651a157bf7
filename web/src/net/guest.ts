import { batch, effect, signal } from '@preact/signals';
import type { Guest, Me } from '../protocol';
import { keepsCookies } from './cookies';
import { call, Refusal, signedOut } from './http';
import { readStored } from './storage';

/** Who this browser is. It is undefined until the server has answered, and null for a newcomer. */
export const guest = signal<Me | null | undefined>(undefined);

/** Counts the times that the browser has turned out to be someone other than this tab knew. */
export const guestChanges = signal(0);

/** How many of those changes only made a newcomer a guest. */
export const firstGuests = signal(0);

/** The name that a newcomer last saw or typed in a form. It becomes theirs, whatever they press first. */
export const newcomerName = signal(storedName());

function storedName(): string {
  const typed = readStored<unknown>('newcomerName');
  return typeof typed === 'string' ? typed : '';
}

/** Set when the browser wouldn't keep the cookie that makes it a guest. */
export const cookieNeeded = signal(false);

effect(() => {
  if (signedOut.value) guest.value = null;
});

/** Notes who the server says that this browser is. */
export function setGuest({ id, name, aliases }: Me): Guest {
  const known = guest.peek();
  batch(() => {
    if (known && known.id !== id) guestChanges.value++;
    // The answer to a new name leaves the aliases out.
    guest.value = { id, name, aliases: aliases ?? (known?.id === id ? known.aliases : undefined) };
    signedOut.value = false;
    newcomerName.value = '';
  });
  return { id, name };
}

/** The id under which this browser's player is among some players. It may be that of a guest merged into them. */
export function ownIdAmong(players: readonly { id: string }[]): string | undefined {
  const me = guest.value;
  return me ? ([me.id, ...(me.aliases ?? [])].find((id) => players.some((p) => p.id === id)) ?? me.id) : undefined;
}

/** Asks the server who this browser is. */
export async function findGuest(): Promise<Guest | null> {
  try {
    return setGuest(await call<Me>('GET', '/api/me'));
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    guest.value = null;
    return null;
  }
}

let pendingLookUp: Promise<Guest | null> | undefined;

/** As `findGuest`, for the parts of a page that all ask as it opens. They share one request. */
export function findGuestOnce(): Promise<Guest | null> {
  pendingLookUp ??= findGuest().finally(() => {
    pendingLookUp = undefined;
  });
  return pendingLookUp;
}

let pendingGuest: Promise<Guest> | undefined;

/** Asks whether another tab has changed the cookie. A failure changes nothing, so it can't end a game. */
export async function recheckGuest(): Promise<void> {
  const known = guest.peek();
  const found = await call<Me>('GET', '/api/me').catch(() => undefined);
  if (!found || pendingGuest || guest.peek()?.id !== known?.id) return;
  batch(() => {
    if (known === null) {
      guestChanges.value++;
      firstGuests.value++;
    }
    setGuest(found);
  });
}

/** Set once a cookie from the server has gone missing, as an extension or a proxy can make it. */
let cookieDropped = false;

/** Posts to a route that sets the cookie, unless that would make a guest, or spend a code, for nothing. */
export async function signIn(path: string, body: object): Promise<Guest> {
  if (!cookieDropped && keepsCookies()) {
    await call<Guest>('POST', path, body);
    const found = await findGuest();
    if (found) return found;
    cookieDropped = true;
  }
  cookieNeeded.value = true;
  throw new Refusal('unauthorized', 'This site needs a cookie.');
}

export function createGuest(name: string): Promise<Guest> {
  // Any tab may send a newcomer's first game, even one that was open before they typed their name.
  newcomerName.value ||= storedName();
  return signIn('/api/players', { name: name || newcomerName.peek() }).catch((error: unknown) => {
    // A name that was refused mustn't stop every later page, most of which have no form to correct it in.
    if (!name && error instanceof Refusal && error.code === 'bad-request') newcomerName.value = '';
    throw error;
  });
}

/** Returns this browser's guest, creating one for a newcomer. With no name given or typed, the server chooses one. */
export async function ensureGuest(name = ''): Promise<Guest> {
  const known = guest.peek();
  if (known) return known;
  pendingGuest ??= findGuest()
    .then((found) => {
      // Whether to become someone new is for the player to say.
      if (signedOut.peek()) throw new Refusal('unauthorized', 'This device was signed out.');
      return found ?? createGuest(name);
    })
    .finally(() => {
      pendingGuest = undefined;
    });
  return pendingGuest;
}

/** Posts as this browser's guest, making one first if it has none or the server has forgotten it. */
export async function postAsGuest<T>(path: string, body?: object): Promise<T> {
  const { name } = await ensureGuest();
  try {
    return await call<T>('POST', path, body);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    guest.value = null;
    await ensureGuest(name);
    return call<T>('POST', path, body);
  }
}

export async function renameGuest(name: string): Promise<Guest> {
  return guest.peek() ? setGuest(await call<Guest>('PATCH', '/api/me', { name })) : ensureGuest(name);
}
