import { expect, test } from '@playwright/test';
import { readRetryDelay, reconnectDelay } from './backoff';
import { call } from './http';

const realFetch = fetch;
test.afterEach(() => {
  globalThis.fetch = realFetch;
});

/** Answers requests with these statuses in turn, and returns those that are left. */
function answerWith(statuses: number[], headers = {}): number[] {
  globalThis.fetch = async () => {
    const status = statuses.shift() ?? 500;
    const body = status === 200 ? { ok: true } : { error: { code: 'unavailable', message: 'Busy.' } };
    return new Response(JSON.stringify(body), { status, headers });
  };
  return statuses;
}

test('a read that finds the server busy is tried again', async () => {
  answerWith([429, 503, 200]);
  expect(await call('GET', '/')).toEqual({ ok: true });
});

test('a write, another refusal, and a read that is told to wait long are not', async () => {
  for (const [method, status, headers] of [
    ['POST', 503, {}],
    ['GET', 404, {}],
    ['GET', 429, { 'Retry-After': '60' }],
  ] as const) {
    const left = answerWith([status, 200], headers);
    await expect(call(method, '/')).rejects.toMatchObject({ status, message: 'Busy.' });
    expect(left).toEqual([200]);
  }
});

/** The least and the most that a crowd would wait. */
function spread(delay: () => number | undefined): [number, number] {
  const delays = Array.from({ length: 1000 }, () => delay() ?? Number.NaN);
  return [Math.min(...delays), Math.max(...delays)];
}

test('reads come back spread out, no sooner than the server asks, and only a few times', () => {
  const [least, most] = spread(() => readRetryDelay(1, 2000));
  expect([least >= 2000, most - least > 500, readRetryDelay(3)]).toEqual([true, true, undefined]);
});

test('however long a server has been away, a crowd asks again within a second and a half, but not together', () => {
  const [least, most] = spread(() => reconnectDelay(5000, { eager: true }));
  expect([most < 1500, most - least > 900]).toEqual([true, true]);
});

test('a server that refuses sockets gets the time that it asks for', () => {
  const [least, most] = spread(() => reconnectDelay(9, { retryAfterMs: 2000 }));
  expect([least >= 2000, most - least > 900]).toEqual([true, true]);
});
