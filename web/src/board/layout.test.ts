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

for (const [width = 0, height = 0] of SCREENS) {
  test(`at ${width}×${height} the tallest column and the longest waste stay on the table, and readable`, () => {
    for (const dimensions of DIMENSIONS) {
      for (const leftHanded of [false, true]) {
        const look = { faces: 'auto', leftHanded } as const;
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
