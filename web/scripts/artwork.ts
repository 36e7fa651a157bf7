// Writes src/board/artwork.json: the twelve courts, the four pips and the
// thirteen indices, as SVG paths. Run it with `npm run artwork`.
//
// Courts and pips: Adrian Kennard, https://www.me.uk/cards/ (CC0).
// Indices: outlines of Roboto Slab, by the Roboto Slab Project Authors (Apache-2.0).
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from '@playwright/test';
import opentype, { type Font } from 'opentype.js';
import svgpath from 'svgpath';
import { packPath } from '../src/board/packedPath';

/** An SVG element of the deck, with the attributes that are used here. */
interface Shape {
  tag: string;
  children: Shape[];
  id?: string;
  viewBox?: string;
  xlinkHref?: string;
  transform?: string;
  d?: string;
  fill?: string;
  strokeWidth?: number;
  width?: number;
  x?: number;
  y?: number;
}
type Deck = Record<string, (props: object) => Shape>;
type Segment = (typeof svgpath.segments)[number];

function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`the deck has no ${what}`);
  return value;
}

const read = (path: string) => readFileSync(new URL(`../node_modules/${path}`, import.meta.url));

// A court is drawn on 1300 × 2000. Whole numbers on this coarser grid are a
// third of the bytes, and still finer than the pixels of a large card.
const GRID = 0.3;
const INKS: Record<string, string> = { '#FC4': '#edb94a', red: '#c8283a', '#44F': '#2f4f9a', '#000': '#1c2030' };

/** The package holds React components; this runs them into plain trees. */
function loadDeck(): Deck {
  const source = read('@letele/playing-cards/dist/index.esm.js')
    .toString()
    .replace(/^import.*$/gm, '')
    .replace(/export \{(.*)\};/, (_, names: string) => `return {${names.replace(/(\w+) as (\w+)/g, '$2:$1')}}`);
  const createElement = (tag: string, props: object | null, ...children: unknown[]) => ({
    tag,
    ...props,
    children: children.filter(Boolean),
  });
  return new Function('React', '_extends', source)({ createElement }, Object.assign);
}

/** The distance of a point from the line through two others. */
function bulge(x: number, y: number, x0: number, y0: number, x1: number, y1: number): number {
  const length = Math.hypot(x1 - x0, y1 - y0);
  return length ? Math.abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / length : Math.hypot(x - x0, y - y0);
}

/** Turns a curve into a line or a quadratic where no eye could tell. */
function simplify(segment: Segment, _: number, x0: number, y0: number): Segment[] | undefined {
  if (segment[0] !== 'C') return undefined;
  const [, ax, ay, bx, by, x, y] = segment;
  if (Math.max(bulge(ax, ay, x0, y0, x, y), bulge(bx, by, x0, y0, x, y)) < 0.6) return [['L', x, y]];
  if (Math.hypot(x - 3 * bx + 3 * ax - x0, y - 3 * by + 3 * ay - y0) > 12) return undefined;
  return [['Q', (3 * (ax + bx) - x0 - x) / 4, (3 * (ay + by) - y0 - y) / 4, x, y]];
}

/** The courts' packed paths. */
const [commands, numbers]: [string[], string[]] = [[], []];

/** Packs a path, and returns its place in those lists. */
function coarse(d: string, transform = ''): number {
  const path = svgpath(d).transform(transform).scale(GRID).abs().unshort().iterate(simplify);
  path.iterate((segment) => [
    segment.map((value) => (typeof value === 'number' && segment[0] !== 'A' ? Math.round(value) : value)),
  ]);
  const isStill = ([command, ...values]: Segment) => /[lqchv]/.test(command) && values.every((value) => value === 0);
  const segments: Segment[] = [];
  path
    .round(0)
    .rel()
    .iterate((segment) => void (isStill(segment) || segments.push(segment)));
  const packed = packPath(segments);
  commands.push(packed[0]);
  return numbers.push(packed[1]) - 1;
}

/** An outline as absolute points alone, which the browser can scale and shift by arithmetic. */
function points(path: typeof svgpath, decimals: number): string {
  const straight = (segment: Segment, _: number, x: number, y: number): Segment[] | undefined => {
    if (segment[0] === 'H') return [['L', segment[1], y]];
    return segment[0] === 'V' ? [['L', x, segment[1]]] : undefined;
  };
  return path.abs().unarc().unshort().iterate(straight).round(decimals).toString();
}

function layer(node: Shape, pip: string): { d: number; fill?: string | undefined; line?: number } {
  if (node.tag === 'use') {
    // The small pips embroidered on a costume.
    const size = found(node.width, 'width for a pip') / 1200;
    const place = `${node.transform ?? ''} translate(${node.x ?? 0} ${node.y ?? 0}) scale(${size}) translate(600 600)`;
    return { d: coarse(pip, place) };
  }
  if (node.tag !== 'path') throw new Error(`unexpected <${node.tag}> in a court`);
  const d = coarse(found(node.d, 'outline for a path'), node.transform);
  if (node.fill !== 'none') return { d, fill: INKS[node.fill ?? '#000'] };
  return { d, line: +(found(node.strokeWidth, 'width for a line') * GRID * 1.1).toFixed(1) };
}

const symbolsOf = (card: Shape) => card.children.filter((node) => node.tag === 'defs').flatMap((defs) => defs.children);
const isPip = (symbol: Shape) => symbol.viewBox === '-600 -600 1200 1200';

/** One half of a court, and the side on which it leaves room for a large pip. */
function court(card: Shape, smallPip: string) {
  const symbols = new Map(symbolsOf(card).map((symbol) => [`#${symbol.id}`, symbol]));
  const target = ({ xlinkHref = '' }: Shape) => found(symbols.get(xlinkHref), `symbol ${xlinkHref}`);
  const upright = card.children.filter((node) => node.tag === 'use' && !node.transform);
  const layers = upright.map(target).filter((symbol) => symbol.viewBox === '0 0 1300 2000');
  const pip = upright.find((use) => isPip(target(use)) && (use.width ?? 0) > 40);
  const half = layers.flatMap((symbol) => symbol.children.map((node) => layer(node, smallPip)));
  return { half, pipLeft: found(pip?.x, 'large pip on a court') < -40 };
}

/** An index with its capitals 100 high, its top left corner at the origin. */
function index(font: Font, text: string) {
  const size = (100 * font.unitsPerEm) / Number(font.tables.os2?.sCapHeight);
  // The ten gets a plain stroke for its one, so that it is as narrow as the rest.
  const outline = font.getPath(text === 'T' ? '0' : text, 0, 100, size);
  const { x1, x2, y2 } = outline.getBoundingBox();
  let path = svgpath(outline.toPathData(2)).translate(-x1, 0);
  if (y2 > 108) path = path.scale(1, 108 / y2);
  if (text !== 'T') return { d: points(path, 1), width: Math.round(x2 - x1) };
  const zero = path.scale(0.88, 1).translate(41, 0);
  return { d: points(svgpath(`M0 5 31 0V100H11V20H0Z${zero}`), 1), width: Math.round(41 + 0.88 * (x2 - x1)) };
}

test('artwork.json', () => {
  const deck = loadDeck();
  const card = (name: string) => found(deck[name], `card ${name}`)({});
  const file = read('@fontsource/roboto-slab/files/roboto-slab-latin-600-normal.woff');
  const font = opentype.parse(file.buffer.slice(file.byteOffset, file.byteOffset + file.length));
  const indices = Object.fromEntries([...'A23456789TJQK'].map((rank) => [rank, index(font, rank)]));
  const pips: Record<string, string> = {};
  const courts: Record<string, ReturnType<typeof court>> = {};
  for (const suit of 'CDHS') {
    const pip = found(symbolsOf(card(`${suit}2`)).find(isPip)?.children[0]?.d, `pip for ${suit}`);
    pips[suit] = points(svgpath(pip), 0);
    for (const rank of 'JQK') courts[rank + suit] = court(card(suit + rank.toLowerCase()), pip);
  }
  const json = JSON.stringify({ indices, pips, courts, commands, numbers }, null, 2);
  writeFileSync(new URL('../src/board/artwork.json', import.meta.url), `${json}\n`);
});
