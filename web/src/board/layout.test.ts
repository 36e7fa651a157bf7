import { expect, test } from '@playwright/test';
import { fan } from './fan';
import { layOut, MIN_STEP, overlap } from './layout';

const DIMENSIONS = [
  [2, 8, 5],
  [2, 10, 4],
  [3, 12, 4],
  [4, 14, 6],
  [2, 7, 7],
  [1, 4, 1],
  [4, 16, 10],
].map(([decks = 0, columns = 0, rows = 0]) => ({ decks, columns, rows }));

// What the bars of a race leave of 360×640, 640×360, a tablet, a laptop and a large monitor.
const SCREENS = [
  [360, 524],
  [596, 328],
  [768, 908],
  [984, 672],
  [2264, 1392],
];

const HANDS = [false, true].flatMap((leftHanded) => [false, true].map((touch) => ({ leftHanded, touch })));

for (const [width = 0, height = 0] of SCREENS) {
  test(`at ${width}×${height} the tallest column and the longest waste stay on the table, and readable`, () => {
    for (const dimensions of DIMENSIONS) {
      for (const hands of HANDS) {
        const look = { faces: 'auto', ...hands } as const;
        const layout = layOut({ width, height, dimensions, look, playable: true });
        if (!layout) throw new Error(`no layout for ${JSON.stringify(dimensions)}`);
        const areas = [...layout.areas.values()];
        const screen = { x: 0, y: 0, width, height };
        expect(areas.filter((area) => overlap(area, screen) < area.width * area.height)).toEqual([]);
        expect(areas.filter((a) => areas.some((b) => a !== b && overlap(a, b) > 0))).toEqual([]);

        const tallest = dimensions.rows + 12;
        for (const [pile, count] of [
          ['t1', tallest],
          ['w', 52 * dimensions.decks],
        ] as const) {
          const area = layout.areas.get(pile) ?? screen;
          expect(fan(layout, pile, count).filter((spot) => overlap(spot, area) < spot.width * spot.height)).toEqual([]);
        }
        const column = fan(layout, 't1', tallest);
        const step = ((column.at(-1)?.y ?? 0) - (column[0]?.y ?? 0)) / (tallest - 1);
        expect(step, JSON.stringify(dimensions)).toBeGreaterThanOrEqual(Math.min(MIN_STEP, layout.card));
        expect(layout.card, JSON.stringify(dimensions)).toBeGreaterThanOrEqual(dimensions.columns > 14 ? 20 : 24);
      }
    }
  });
}

test('on an upright phone or tablet, a dealt column spreads into targets for a finger, with the large index', () => {
  const look = { faces: 'auto', leftHanded: false, touch: true } as const;
  for (const [width, height, target] of [
    [360, 524, 32],
    [390, 720, 44],
    [820, 1010, 56],
  ] as const) {
    const layout = layOut({ width, height, dimensions: { decks: 2, columns: 8, rows: 5 }, look, playable: true });
    if (!layout) throw new Error(`no layout at ${width}×${height}`);
    const stepOf = (count: number) => {
      const [first, second] = fan(layout, 't1', count);
      return (second?.y ?? 0) - (first?.y ?? 0);
    };
    expect(stepOf(5), `${width}×${height}`).toBeGreaterThanOrEqual(target);
    expect(stepOf(7)).toBe(stepOf(5));
    expect(layout.design).toBe('large');
  }
});
