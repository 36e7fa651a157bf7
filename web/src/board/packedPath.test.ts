import { expect, test } from '@playwright/test';
import { packPath, unpackPath } from './packedPath';

test('a packed path comes back as it was, whatever the size and sign of its numbers', () => {
  const packed = packPath([
    ['M', 0, -1],
    ['l', 39, -40],
    ['q', 40, -41, 700, -29],
    ['c', 1, 2, -3, 4, 12345, -6789],
    ['a', 301, 301, 90, 0, 1, -2, 4],
    ['h', 5],
    ['v', -5],
    ['z'],
  ]);
  expect(unpackPath(packed)).toBe('M0 -1l39 -40q40 -41 700 -29c1 2 -3 4 12345 -6789a301 301 90 0 1 -2 4h5v-5z');
});
