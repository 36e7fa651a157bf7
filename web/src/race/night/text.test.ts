import assert from 'node:assert/strict';
import { test } from '@playwright/test';
import { longWait, outcome } from './text';

function said(places: Record<string, number>, you?: string, played = 3): string {
  const table = Object.entries(places).map(([name, place]) => ({
    place,
    player: name,
    name,
    label: name,
    points: 250 / place,
    scores: [],
  }));
  const { headline, detail } = outcome({ table, played, rounds: 3 }, you);
  return `${headline}. ${detail}`.replace(/[\u2068\u2069]/g, '');
}

test('a night’s outcome names its champions, and the reader’s own place', () => {
  assert.equal(said({ Ann: 1, Bo: 2 }), 'Ann is the champion. 250 points from 3 rounds.');
  assert.equal(said({ Ann: 1, Bo: 2 }, 'Ann', 2), 'You are the champion. 250 points from 2 of 3 rounds.');
  assert.equal(said({ Ann: 1, Bo: 1 }, 'Bo'), 'You share the title. 250 points from 3 rounds.');
  assert.match(said({ Ann: 1, Bo: 1, Cy: 3 }, 'Cy'), /^Ann and Bo share the title.* You came 3rd of 3\.$/);
  assert.match(said({ Ann: 1, Bo: 2, Cy: 2 }, 'Cy'), /You came joint 2nd of 3\.$/);
  assert.match(said({ Ann: 1, Bo: 1, Cy: 1 }), /^3 players share the title/);
  assert.match(said({}), /^No champion/);
  assert.match(said({}, undefined, 0), /^Called off/);
});

test('a long wait is told in hours, and from two days on in days', () => {
  assert.deepEqual(
    [1, 47.4, 47.6, 240].map((hours) => longWait(hours * 3_600_000)),
    ['about 1 hour', 'about 47 hours', '2 days', '10 days'],
  );
});
