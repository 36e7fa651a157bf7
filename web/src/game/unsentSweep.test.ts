import { expect, test } from '@playwright/test';
import { storedKeys, writeStored } from '../net/storage';
import { sweepUnsent } from './unsentSweep';

const { fetch: realFetch, localStorage: realStorage } = globalThis;
test.afterEach(() => Object.assign(globalThis, { fetch: realFetch, localStorage: realStorage }));

test('unsent turns go once their race is gone or has them, and never because the server is out of reach', async () => {
  const items: Storage = Object.create({
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, text: string) => Object.assign(items, { [key]: text }),
    removeItem: (key: string) => delete items[key],
  });
  globalThis.localStorage = items;
  const races: Record<string, object> = {
    RUNNING: { players: [{ id: 'ann' }] },
    LATE: { standings: [{ player: 'ann', outcome: 'timeout', moves: 1 }] },
    ARRIVED: { standings: [{ player: 'ann', outcome: 'timeout', moves: 2 }] },
  };
  const unsent = { after: 1, turns: [{ moves: ['draw'], drawn: [] }], moves: 2 };
  for (const code of [...Object.keys(races), 'EXPIRED']) writeStored(`unsent.${code}.1.ann`, unsent);
  for (const code of ['RUNNING', 'EXPIRED']) writeStored(`unsent.${code}`, { ...unsent, race: 2 });

  globalThis.fetch = () => Promise.reject(new TypeError('Failed to fetch'));
  await sweepUnsent();
  expect(storedKeys('unsent.')).toHaveLength(6);

  let asked = 0;
  globalThis.fetch = async (path) => {
    asked++;
    const [, , , code = '', , race] = String(path).split('/');
    if (!races[code]) return Response.json({ error: { code: 'not-found' } }, { status: 404 });
    return Response.json({ code, watchCode: code, race: Number(race), ...races[code] });
  };
  await sweepUnsent();
  await sweepUnsent();
  expect(storedKeys('unsent.')).toEqual(['unsent.RUNNING.1.ann', 'unsent.LATE.1.ann', 'unsent.RUNNING']);
  expect(asked).toBe(6);
});
