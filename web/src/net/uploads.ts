import { type ReadonlySignal, signal } from '@preact/signals';
import type { Upload, Uploaded } from '../protocol';
import { keepsCookies } from './cookies';
import { ensureGuest, guest } from './guest';
import { callOnce, Refusal } from './http';
import { readStored, storedKeys, writeStored } from './storage';

// Finished solo games wait here until the server has them. Each has a key of its own, so two tabs never write over
// each other's, and the server knows a repeat, so nothing is harmed if both send one.

const PREFIX = 'upload.';
const CODES_KEPT = 20;
const FIRST_RETRY_MS = 2_000;
const LONGEST_RETRY_MS = 60_000;
/** The most guests that the server takes in `sentAs`. */
const MAX_SENT_AS = 16;

/** Games that the browser wouldn't store. They last as long as the page. */
const unstored = new Map<string, Upload>();

const storedCodes = () => readStored<Record<string, string>>('uploaded') ?? {};
const queuedIds = () => [...storedKeys(PREFIX).map((key) => key.slice(PREFIX.length)), ...unstored.keys()];
const read = (id: string) => unstored.get(id) ?? readStored<Upload>(PREFIX + id);

const codes = signal(storedCodes());
const waiting = signal(queuedIds().length);
const refused = signal<{ id: string; reason: string } | undefined>(undefined);

/** The watch codes of the games that were sent last, from any tab, by their ids. Each game is race 1 of its code. */
export const uploadedCodes: ReadonlySignal<Readonly<Record<string, string>>> = codes;

/** How many games the server has yet to get. */
export const waitingUploads: ReadonlySignal<number> = waiting;

/** The last game that the server refused for good. */
export const refusedUpload: ReadonlySignal<{ id: string; reason: string } | undefined> = refused;

/** A UUID. Pages on plain HTTP have no `crypto.randomUUID`. */
export function newGameId(): string {
  const digit = (mask: number, bits: number) =>
    (((crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) & mask) | bits).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (c) => (c === 'x' ? digit(15, 0) : digit(3, 8)));
}

function write(game: Upload): void {
  if (writeStored(PREFIX + game.id, game)) unstored.delete(game.id);
  else unstored.set(game.id, game);
}

function remove(id: string): void {
  writeStored(PREFIX + id, undefined);
  unstored.delete(id);
  waiting.value = queuedIds().length;
}

/**
 * Queues a finished game, which is stored by the time this returns. Its times are made whole numbers that never go
 * back, as the server asks. Queueing an id again changes nothing.
 */
export function queueUpload(game: Upload): void {
  if (read(game.id) || codes.peek()[game.id]) return;
  let clock = 0;
  const times = game.times?.map((ms) => {
    clock = Math.max(clock, Math.round(ms));
    return clock;
  });
  write({ ...game, times, elapsedMs: Math.max(clock, Math.round(game.elapsedMs)), endedAt: Math.round(game.endedAt) });
  waiting.value = queuedIds().length;
  void sendUploads();
}

/** Drops the games that wait, even those that only this page holds. Tests begin afresh with it. */
export function forgetUploads(): void {
  for (const id of queuedIds()) remove(id);
  writeStored('uploaded', undefined);
  codes.value = {};
}

/** Whether the server itself has said that it will never take a game. Anything else passes. */
const isFinal = (error: unknown): error is Refusal =>
  error instanceof Refusal && error.retryAfterMs !== undefined && [400, 413].includes(error.status);

async function post(id: string): Promise<string | undefined> {
  const player = await ensureGuest();
  const queued = read(id);
  if (!queued) return undefined; // Another tab has sent it.
  // If the answer is lost and the browser becomes someone else, the server must be told who may have the game.
  const sentAs = [...new Set([...(queued.sentAs ?? []), player.id])].slice(-MAX_SENT_AS);
  write({ ...queued, sentAs });
  const { code } = await callOnce<Partial<Uploaded>>('POST', '/api/me/games', { ...queued, sentAs });
  if (typeof code !== 'string' || !/^[0-9A-Z]{10}$/.test(code)) throw new Error('Something else answered.');
  return code;
}

async function send(id: string): Promise<void> {
  try {
    const code = await post(id).catch(async (error: unknown) => {
      if (!(error instanceof Refusal && error.status === 401)) throw error;
      // The server has forgotten the guest, so the game goes to a new one of the same name.
      const name = guest.peek()?.name;
      guest.value = null;
      await ensureGuest(name);
      return post(id);
    });
    if (code) {
      const all = Object.entries({ ...codes.peek(), ...storedCodes(), [id]: code });
      codes.value = Object.fromEntries(all.slice(-CODES_KEPT));
      writeStored('uploaded', codes.peek());
    }
  } catch (error) {
    // Without a guest, the refusal was of a name, and not of the game.
    if (!isFinal(error) || !guest.peek()) throw error;
    refused.value = { id, reason: error.message };
  }
  remove(id);
}

/** Sends the oldest first, and stops at a failure that will pass. */
async function sendAll(): Promise<void> {
  for (let ids = queuedIds(); ids.length > 0; ids = queuedIds()) {
    const ends = new Map(ids.map((id) => [id, read(id)?.endedAt ?? 0]));
    for (const id of ids.sort((a, b) => (ends.get(a) ?? 0) - (ends.get(b) ?? 0))) await send(id);
  }
}

let sending: Promise<void> | undefined;
let failures = 0;
let retry: ReturnType<typeof setTimeout> | undefined;

/** Sends what waits, and resolves once it has tried. After a failure it tries again by itself. */
export function sendUploads(): Promise<void> {
  // Without a cookie there is no guest to keep a game for.
  if (!sending && (queuedIds().length === 0 || !keepsCookies())) return Promise.resolve();
  clearTimeout(retry);
  // One tab at a time, where there are locks, so that two tabs of a newcomer don't each make a guest.
  sending ??= Promise.resolve(navigator.locks ? navigator.locks.request('fortyrace.uploads', sendAll) : sendAll())
    .then(
      () => {
        failures = 0;
      },
      () => {
        const ceiling = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
        retry = setTimeout(sendUploads, ceiling * (1 + Math.random() / 2));
      },
    )
    .finally(() => {
      sending = undefined;
      if (failures === 0) void sendUploads();
    });
  return sending;
}

/** Sends games now and whenever the connection may be back, and keeps the signals in step with other tabs. */
export function followUploads(): void {
  addEventListener('online', sendUploads);
  document.addEventListener('visibilitychange', () => document.hidden || sendUploads());
  addEventListener('storage', ({ key }) => {
    if (key?.startsWith('fortyrace.upload') === false) return;
    codes.value = storedCodes();
    waiting.value = queuedIds().length;
  });
  void sendUploads();
}
