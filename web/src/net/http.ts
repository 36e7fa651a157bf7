import { batch, signal } from '@preact/signals';
import type { Advice, Code, Failure, Guest, NewRoom, Replay, Room, Server } from '../protocol';
import { readRetryDelay } from './backoff';
import { keepsCookies } from './cookies';

/** A refusal from the server, or with status 0, a server that can't be reached. */
export class Refusal extends Error {
  constructor(
    readonly code: Code,
    message: string,
    readonly status = 0,
    /** Set if the server itself refused, and not a proxy in its place: how long it asks us to wait, or 0. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export const isNotFound = (error: unknown): error is Refusal => error instanceof Refusal && error.code === 'not-found';

type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE';

/** Calls a JSON route once. It throws a Refusal whose message is fit to show. */
export async function callOnce<T>(method: Method, path: string, body?: object, timeoutMs = 45_000): Promise<T> {
  const sent =
    method === 'GET' ? {} : { headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body ?? {}) };
  const response = await fetch(path, { method, signal: AbortSignal.timeout(timeoutMs), ...sent }).catch(
    () => undefined,
  );
  if (!response) throw new Refusal('unavailable', 'The server can’t be reached. Check your connection and try again.');
  const answer: unknown = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer as T;
  const error = (answer as Partial<Failure> | undefined)?.error;
  const { code = 'unavailable', message = 'The server is not answering properly. Try again shortly.' } = error ?? {};
  const retryAfterMs = 1000 * (Number(response.headers.get('Retry-After')) || 0);
  // The server's own words for this are about tokens, which only a program handles.
  const shown = code === 'unauthorized' ? 'The server doesn’t know who you are. Reload the page to go on.' : message;
  throw new Refusal(code, shown, response.status, error?.code ? retryAfterMs : undefined);
}

/** As callOnce, but a read that finds the server busy is tried a few more times. A write may have happened, so it isn't. */
export async function call<T>(method: Method, path: string, body?: object): Promise<T> {
  for (let retries = 0; ; retries++) {
    try {
      return await callOnce<T>(method, path, body);
    } catch (error) {
      const busy = method === 'GET' && error instanceof Refusal && [429, 503].includes(error.status);
      const delay = busy ? readRetryDelay(retries, error.retryAfterMs) : undefined;
      if (delay === undefined) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
}

/** Shares one answer among all callers, but forgets a failure. */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let answer: Promise<T> | undefined;
  return () => {
    answer ??= load().catch((error: unknown) => {
      answer = undefined;
      throw error;
    });
    return answer;
  };
}

export const serverInfo = once(() => call<Server>('GET', '/api/server'));

/** Who this browser is. It is undefined until the server has answered, and null for a newcomer. */
export const guest = signal<Guest | null | undefined>(undefined);

/** Counts the times that the browser has turned out to be someone other than this tab knew. */
export const guestChanges = signal(0);

/** The name that a newcomer last saw or typed in a form. It becomes theirs, whatever they press first. */
export const newcomerName = signal('');

/** Set when the browser wouldn't keep the cookie that makes it a guest. */
export const cookieNeeded = signal(false);

/** Notes who the server says that this browser is. */
export function setGuest({ id, name }: Guest): Guest {
  const known = guest.peek();
  batch(() => {
    if (known && known.id !== id) guestChanges.value++;
    guest.value = { id, name };
    newcomerName.value = '';
  });
  return { id, name };
}

/** Asks the server who this browser is. */
export async function findGuest(): Promise<Guest | null> {
  try {
    return setGuest(await call<Guest>('GET', '/api/me'));
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    guest.value = null;
    return null;
  }
}

let pendingGuest: Promise<Guest> | undefined;

/** Asks whether another tab has changed the cookie. A failure changes nothing, so it can't end a game. */
export async function recheckGuest(): Promise<void> {
  const known = guest.peek();
  const found = await call<Guest>('GET', '/api/me').catch(() => undefined);
  if (!found || pendingGuest || guest.peek()?.id !== known?.id) return;
  batch(() => {
    if (known === null) guestChanges.value++;
    setGuest(found);
  });
}

/** Set once a cookie from the server has gone missing, as an extension or a proxy can make it. */
let cookieDropped = false;

/** Posts to a route that sets the cookie, unless that would make a guest, or spend a code, for nothing. */
async function signIn(path: string, body: object): Promise<Guest> {
  if (!cookieDropped && keepsCookies()) {
    await call<Guest>('POST', path, body);
    const found = await findGuest();
    if (found) return found;
    cookieDropped = true;
  }
  cookieNeeded.value = true;
  throw new Refusal('unauthorized', 'This site needs a cookie.');
}

function createGuest(name: string): Promise<Guest> {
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
    .then((found) => found ?? createGuest(name))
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

export const redeemTransfer = (code: string) => signIn('/api/transfers', { code });

const roomPath = (code: string) => `/api/rooms/${encodeURIComponent(code)}`;
export const racePath = (code: string, race: number) => `${roomPath(code)}/races/${race}`;

export const createRoom = (room: NewRoom) => postAsGuest<Room>('/api/rooms', room);
export const quickMatch = (variant?: string) => postAsGuest<Room>('/api/match', { variant });
export const getRoom = (code: string) => call<Room>('GET', roomPath(code));
export const getRace = (code: string, race: number) => call<Room>('GET', racePath(code, race));
export const getReplay = (code: string, race: number) => call<Replay>('GET', `${racePath(code, race)}/replay`);
export const askHint = (code: string) => call<Advice>('POST', `${roomPath(code)}/hint`);
export const askOutlook = (code: string) => call<Advice>('POST', `${roomPath(code)}/outlook`);
export const askSolution = (code: string, race: number) => call<Advice>('POST', `${racePath(code, race)}/solution`);
export const askReview = (code: string, race: number, player: string) =>
  call<Advice>('POST', `${racePath(code, race)}/reviews/${encodeURIComponent(player)}`);
