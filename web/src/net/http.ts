import { signal } from '@preact/signals';
import type { Code, Failure, Server } from '../protocol';
import { readRetryDelay } from './backoff';
import { forgetPlayer, isForgotten } from './storage';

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

/** Set once the server has said that this device was signed out, until the browser is someone again. */
export const signedOut = signal(false);

/** The query of an address, without the values that are empty. */
export function query(values: Record<string, string | number | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `?${new URLSearchParams(given)}` : '';
}

type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE';

/** Calls a JSON route once. It throws a Refusal whose message is fit to show. */
export async function callOnce<T>(method: Method, path: string, body?: object, timeoutMs = 45_000): Promise<T> {
  if (isForgotten()) return forgetPlayer();
  const sent =
    method === 'GET' ? {} : { headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body ?? {}) };
  const response = await fetch(path, { method, signal: AbortSignal.timeout(timeoutMs), ...sent }).catch(
    () => undefined,
  );
  if (!response) {
    const offline = globalThis.navigator?.onLine === false;
    const why = offline ? 'This needs a signal.' : 'The server can’t be reached.';
    throw new Refusal('unavailable', `${why} Check your connection and try again.`);
  }
  const answer: unknown = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer as T;
  const failure = answer as Partial<Failure> | undefined;
  if (failure?.deleted) return forgetPlayer();
  if (failure?.signedOut) signedOut.value = true;
  const error = failure?.error;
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
