import { RANKS, SUITS } from '../rules/card';
import artwork from './artwork.json' with { type: 'json' };

// Faces are drawn on 240 × 336, as transparent SVG over the card's paper.
export const ASPECT = 1.4;
const WIDTH = 240;

/**
 * "classic" has pips and courts, "large" one big index along the top, and "tile" is all
 * index, for the narrowest cards. "edge" and "strip" are for cards of which only the left or the top shows.
 */
export type Design = 'classic' | 'large' | 'tile' | 'edge' | 'strip';

/** How much of a covered card must show for its index to be read, as a share of its width. */
export const SHOWS = {
  classic: { top: 61 / WIDTH, side: 51 / WIDTH },
  large: { top: 116 / WIDTH, side: 104 / WIDTH },
  tile: { top: 318 / WIDTH, side: 104 / WIDTH },
};

export interface Face {
  readonly design: Design;
  /** For "strip": how much shows, as a share of the width. */
  readonly top?: number;
}

const INKS: Record<string, string> = { C: '#191c27', D: '#c4162c', H: '#c4162c', S: '#191c27' };
// The red suits stay warm and the black ones cool, for games that build by colour.
const FOUR_INKS: Record<string, string> = { ...INKS, C: '#15489e', D: '#cc5500' };

const indices: Record<string, { d: string; width: number }> = artwork.indices;
const pips: Record<string, string> = artwork.pips;
const courts: Record<string, { half: string; pipLeft: boolean }> = artwork.courts;

function pip(x: number, y: number, size: number, flipped = false): string {
  return `<use href='#p' transform='translate(${x} ${y}) scale(${((flipped ? -size : size) / 1000).toFixed(3)})'/>`;
}

/** A rank `height` high, centred in a box `width` wide and squeezed to fit it. */
function rank(letter: string, centre: number, y: number, height: number, width: number): string {
  const glyph = indices[letter] ?? { d: '', width: 1 };
  const across = Math.min(height / 100, width / glyph.width);
  const x = centre - (across * glyph.width) / 2;
  return `<path transform='matrix(${across} 0 0 ${height / 100} ${x} ${y})' d='${glyph.d}'/>`;
}

const twice = (id: string, half: string, x: number, y: number) =>
  `<g id='${id}'>${half}</g><use href='#${id}' transform='rotate(180 ${x} ${y})'/>`;

/** A court's picture, showing the top `depth` of its 600 units. */
function court(name: string, [x, y, width, height]: number[], depth: number, withPip: boolean): string {
  const { half, pipLeft } = courts[name] ?? { half: '', pipLeft: true };
  const box = `x='${x}' y='${y}' width='${width}' height='${height}'`;
  const picture = twice('c', half + (withPip ? pip(pipLeft ? 52 : 338, 62, 98) : ''), 195, 300);
  return `<svg ${box} viewBox='0 0 390 ${depth}' preserveAspectRatio='none' stroke-linecap='round' stroke-linejoin='round'>${picture}</svg><rect ${box} fill='none' stroke='#26335f' stroke-width='1.2'/>`;
}

// For each rank, the heights of the pips in the two side files and in the middle one, from -1 to 1.
const THIRD = 1 / 3;
const PIP_FILES: Record<string, [sides: number[], middle: number[]]> = {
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

function classic(name: string): string {
  const letter = name.charAt(0);
  const corners = twice('i', rank(letter, 27, 12, 39, 38) + pip(26, 78, 33) + pip(212, 31, 37), 120, 168);
  if (name in courts) return corners + court(name, [52, 62, 136, 212], 600, true);
  const files = PIP_FILES[letter];
  if (!files) return corners + pip(120, 168, name === 'AS' ? 150 : 116);
  const file = (x: number, heights: number[]) => heights.map((at) => pip(x, 168 + at * 82, 46, at > 0)).join('');
  return corners + file(75, files[0]) + file(165, files[0]) + file(120, files[1]);
}

/** Rank and suit side by side, or one above the other where there is room. */
function strip(name: string, depth: number): string {
  const letter = name.charAt(0);
  if (depth >= 208) return rank(letter, 120, depth * 0.07, depth * 0.41, 190) + pip(120, depth * 0.75, depth * 0.44);
  const size = Math.min(depth * 0.76, 116);
  const [across, pipSize] = [Math.min(size * 1.16, 112), Math.min(size * 1.04, 104)];
  return (
    rank(letter, 12 + across / 2, (depth - size) / 2, size, across) + pip(226 - pipSize * 0.46, depth / 2, pipSize)
  );
}

function large(name: string): string {
  const body = name in courts ? court(name, [14, 122, 212, 200], 368, false) : pip(120, 226, 168);
  return strip(name, SHOWS.large.top * WIDTH) + body;
}

function drawing(name: string, face: Face): string {
  switch (face.design) {
    case 'classic':
      return classic(name);
    case 'large':
      return large(name);
    case 'edge':
      return rank(name.charAt(0), 55, 14, 84, 84) + pip(55, 160, 88);
    case 'tile':
    case 'strip':
      return strip(name, (face.top ?? SHOWS.tile.top) * WIDTH);
  }
}

const images = new Map<string, string>();
const prepared = new Map<string, HTMLImageElement>();
let preparing: ReturnType<typeof setTimeout> | undefined;

/** A face as a CSS image. */
export function faceImage(name: string, face: Face, fourColours: boolean): string {
  const key = `${name} ${face.design} ${face.top} ${fourColours}`;
  let image = images.get(key);
  if (!image) {
    const suit = name.charAt(1);
    const svg = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 240 336' fill='${(fourColours ? FOUR_INKS : INKS)[suit]}'><defs><path id='p' d='${pips[suit]}'/></defs>${drawing(name, face)}</svg>`;
    image = `url("data:image/svg+xml,${svg.replaceAll('#', '%23')}")`;
    images.set(key, image);
  }
  return image;
}

/** Has the browser read a pack of faces ahead, one at a time, so that no draw waits for its picture. */
export function prepareFaces(faces: readonly Face[], fourColours: boolean): void {
  const names = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const waiting = faces.flatMap((face) => names.map((name) => () => faceImage(name, face, fourColours)));
  const next = () => {
    const image = waiting.pop()?.();
    if (!image) return;
    if (!prepared.has(image)) prepared.set(image, Object.assign(new Image(), { src: image.slice(5, -2) }));
    preparing = setTimeout(next, 30);
  };
  clearTimeout(preparing);
  preparing = setTimeout(next, 700);
}
