import artwork from './artwork.json' with { type: 'json' };
import { unpackPath } from './packedPath';

// This file describes each face as paths, which cardBitmap.ts draws. The faces are not SVG images, because each image
// is a document of its own, and Chromium slows every task of a page that has a hundred.
export const [WIDTH, HEIGHT] = [240, 336];
export const ASPECT = 1.4;
export const LINE_INK = '#26335f';

/**
 * "classic" has pips and courts, "large" one big index along the top, and "tile" is all
 * index, for the narrowest cards. "edge" and "strip" are for cards of which only the left or the top shows.
 */
export type Design = 'classic' | 'large' | 'tile' | 'edge' | 'strip';

/** How much of a covered card must show for its index to be read, as a share of its width. */
export const MIN_VISIBLE = {
  classic: { top: 61 / WIDTH, side: 51 / WIDTH },
  large: { top: 116 / WIDTH, side: 104 / WIDTH },
  tile: { top: 318 / WIDTH, side: 104 / WIDTH },
};

export interface Face {
  readonly design: Design;
  /** For the "strip" design, the height that shows, as a share of the card's width. */
  readonly top?: number;
}

/** A path. It is stroked if it has a `line` width, and otherwise filled, by default in the suit's colour. */
interface Shape {
  readonly d: string;
  readonly fill?: string;
  readonly line?: number;
}

/**
 * A court card's figure. `half` is drawn twice, once upside down, on a grid of 390 × 600. The top `depth` units of
 * that grid are scaled to fill `box`.
 */
export interface Court {
  readonly box: readonly [x: number, y: number, width: number, height: number];
  readonly depth: number;
  readonly half: readonly Shape[];
}

export interface Drawing {
  readonly ink: string;
  /** The indices and pips, as one path. */
  readonly outline: string;
  readonly court?: Court | undefined;
}

const INKS: Record<string, string> = { C: '#191c27', D: '#c4162c', H: '#c4162c', S: '#191c27' };
// The red suits stay warm and the black ones cool, for games that build by colour.
const FOUR_INKS: Record<string, string> = { ...INKS, C: '#15489e', D: '#cc5500' };

const indices: Record<string, { d: string; width: number }> = artwork.indices;
const pips: Record<string, string> = artwork.pips;
/** Here `d` is a place in the artwork's lists of commands and numbers. */
const packedCourts: Record<string, { half: (Omit<Shape, 'd'> & { d: number })[]; pipLeft: boolean }> = artwork.courts;
const pathAt = (at: number) => unpackPath([artwork.commands[at] ?? '', artwork.numbers[at] ?? '']);

function courtOf(name: string) {
  const court = packedCourts[name];
  return court && { ...court, half: court.half.map((shape) => ({ ...shape, d: pathAt(shape.d) })) };
}

/** Scales and shifts an outline of absolute points, so that all of a face's ink can be one path. */
function placed(outline: string, across: number, down: number, x: number, y: number): string {
  const round = (length: number) => Math.round(length * 10) / 10;
  return outline.replace(/(-?[\d.]+) ?(-?[\d.]+)/g, (_, u, v) => `${round(x + u * across)} ${round(y + v * down)} `);
}

function pip(name: string, x: number, y: number, size: number, flipped = false): string {
  const scale = (flipped ? -size : size) / 1000;
  return placed(pips[name.charAt(1)] ?? '', scale, scale, x, y);
}

/** A rank `height` high, centred in a box `width` wide and squeezed to fit it. */
function rank(name: string, centre: number, y: number, height: number, width: number): string {
  const glyph = indices[name.charAt(0)] ?? { d: '', width: 1 };
  const across = Math.min(height / 100, width / glyph.width);
  return placed(glyph.d, across, height / 100, centre - (across * glyph.width) / 2, y);
}

// For each rank, the heights of the pips in the two side columns and in the middle one, from -1 to 1.
const THIRD = 1 / 3;
const PIP_COLUMNS: Record<string, [sides: number[], middle: number[]]> = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  9: [[-1, -THIRD, THIRD, 1], [0]],
  T: [
    [-1, -THIRD, THIRD, 1],
    [-2 * THIRD, 2 * THIRD],
  ],
};

function classic(name: string): Omit<Drawing, 'ink'> {
  const corner = rank(name, 27, 12, 39, 38) + pip(name, 26, 78, 33) + pip(name, 212, 31, 37);
  const corners = corner + placed(corner, -1, -1, WIDTH, HEIGHT);
  const figure = courtOf(name);
  if (figure) {
    const half = [...figure.half, { d: pip(name, figure.pipLeft ? 52 : 338, 62, 98) }];
    return { outline: corners, court: { box: [52, 62, 136, 212], depth: 600, half } };
  }
  const columns = PIP_COLUMNS[name.charAt(0)];
  if (!columns) return { outline: corners + pip(name, 120, 168, name === 'AS' ? 150 : 116) };
  const column = (x: number, heights: number[]) =>
    heights.map((at) => pip(name, x, 168 + at * 82, 46, at > 0)).join('');
  return { outline: corners + column(75, columns[0]) + column(165, columns[0]) + column(120, columns[1]) };
}

/** Rank and suit side by side, or one above the other where there is room. */
function strip(name: string, depth: number): string {
  if (depth >= 208)
    return rank(name, 120, depth * 0.07, depth * 0.41, 190) + pip(name, 120, depth * 0.75, depth * 0.44);
  const size = Math.min(depth * 0.76, 116);
  const [across, pipSize] = [Math.min(size * 1.16, 112), Math.min(size * 1.04, 104)];
  return (
    rank(name, 12 + across / 2, (depth - size) / 2, size, across) + pip(name, 226 - pipSize * 0.46, depth / 2, pipSize)
  );
}

function large(name: string): Omit<Drawing, 'ink'> {
  const index = strip(name, MIN_VISIBLE.large.top * WIDTH);
  const half = courtOf(name)?.half;
  if (half) return { outline: index, court: { box: [14, 122, 212, 200], depth: 368, half } };
  return { outline: index + pip(name, 120, 226, 168) };
}

export function drawingOf(name: string, face: Face, fourColours: boolean): Drawing {
  const ink = (fourColours ? FOUR_INKS : INKS)[name.charAt(1)] ?? '';
  switch (face.design) {
    case 'classic':
      return { ink, ...classic(name) };
    case 'large':
      return { ink, ...large(name) };
    case 'edge':
      return { ink, outline: rank(name, 55, 14, 84, 84) + pip(name, 55, 160, 88) };
    case 'tile':
    case 'strip':
      return { ink, outline: strip(name, (face.top ?? MIN_VISIBLE.tile.top) * WIDTH) };
  }
}
