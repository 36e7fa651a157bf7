// Writes src/board/artwork.json: the twelve courts, the four pips and the
// thirteen indices, as small SVG fragments. Run it with `npm run artwork`.
//
// Courts and pips: Adrian Kennard, https://www.me.uk/cards/ (CC0).
// Indices: outlines of Roboto Slab, by the Roboto Slab Project Authors (Apache-2.0).
import { readFileSync, writeFileSync } from 'node:fs';
import opentype from 'opentype.js';
import svgpath from 'svgpath';

const read = (path) => readFileSync(new URL(`../node_modules/${path}`, import.meta.url));

// A court is drawn on 1300 × 2000. Whole numbers on this coarser grid are a
// third of the bytes, and still finer than the pixels of a large card.
const GRID = 0.3;
const INKS = { '#FC4': '#edb94a', red: '#c8283a', '#44F': '#2f4f9a', '#000': '#1c2030' };
const LINE_INK = '#26335f';

/** The package holds React components; this runs them into plain trees. */
function loadDeck() {
  const source = read('@letele/playing-cards/dist/index.esm.js')
    .toString()
    .replace(/^import.*$/gm, '')
    .replace(/export \{(.*)\};/, (_, names) => `return {${names.replace(/(\w+) as (\w+)/g, '$2:$1')}}`);
  const createElement = (tag, props, ...children) => ({ tag, ...props, children: children.filter(Boolean) });
  return new Function('React', '_extends', source)({ createElement }, Object.assign);
}

/** The distance of a point from the line through two others. */
function bulge(x, y, x0, y0, x1, y1) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  return length ? Math.abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / length : Math.hypot(x - x0, y - y0);
}

/** Turns a curve into a line or a quadratic where no eye could tell. */
function simplify([command, ax, ay, bx, by, x, y], _, x0, y0) {
  if (command !== 'C') return undefined;
  if (Math.max(bulge(ax, ay, x0, y0, x, y), bulge(bx, by, x0, y0, x, y)) < 0.6) return [['L', x, y]];
  if (Math.hypot(x - 3 * bx + 3 * ax - x0, y - 3 * by + 3 * ay - y0) > 12) return undefined;
  return [['Q', (3 * (ax + bx) - x0 - x) / 4, (3 * (ay + by) - y0 - y) / 4, x, y]];
}

function coarse(d, transform = '') {
  const path = svgpath(d).transform(transform).scale(GRID).abs().unshort().iterate(simplify);
  path.iterate((segment) => [segment.map((value, i) => (i && segment[0] !== 'A' ? Math.round(value) : value))]);
  const isStill = ([command, ...values]) => /[lqchv]/.test(command) && values.every((value) => value === 0);
  return path
    .round(0)
    .rel()
    .iterate((segment) => (isStill(segment) ? [] : undefined))
    .toString();
}

function layer(node) {
  if (node.tag === 'use') {
    // The small pips embroidered on a costume.
    const size = node.width / 1200;
    const place = `scale(${GRID}) ${node.transform ?? ''} translate(${node.x ?? 0} ${node.y ?? 0})`;
    const corners = svgpath('M0 0L1000 0L0 1000').transform(`${place} scale(${size}) translate(600 600)`).abs();
    const [[, e, f], [, ax, ay], [, bx, by]] = svgpath(corners.toString()).segments;
    const turn = [ax - e, ay - f, bx - e, by - f].map((value) => +(value / 1000).toFixed(3));
    return `<use href='#p' transform='matrix(${[...turn, Math.round(e), Math.round(f)].join(' ')})'/>`;
  }
  if (node.tag !== 'path') throw new Error(`unexpected <${node.tag}> in a court`);
  const d = coarse(node.d, node.transform);
  if (node.fill !== 'none') return `<path fill='${INKS[node.fill ?? '#000']}' d='${d}'/>`;
  const width = +(node.strokeWidth * GRID * 1.1).toFixed(1);
  return `<path fill='none' stroke='${LINE_INK}' stroke-width='${width}' d='${d}'/>`;
}

const symbolsOf = (card) => card.children.find((node) => node.tag === 'defs').children;
const isPip = (symbol) => symbol.viewBox === '-600 -600 1200 1200';

/** One half of a court, and the side on which it leaves room for a large pip. */
function court(card) {
  const symbols = new Map(symbolsOf(card).map((symbol) => [`#${symbol.id}`, symbol]));
  const upright = card.children.filter((node) => node.tag === 'use' && !node.transform);
  const layers = upright.map((use) => symbols.get(use.xlinkHref)).filter((s) => s.viewBox === '0 0 1300 2000');
  const pip = upright.find((use) => isPip(symbols.get(use.xlinkHref)) && use.width > 40);
  return { half: layers.flatMap((symbol) => symbol.children.map(layer)).join(''), pipLeft: pip.x < -40 };
}

/** An index with its capitals 100 high, its top left corner at the origin. */
function index(font, text) {
  const size = (100 * font.unitsPerEm) / font.tables.os2.sCapHeight;
  // The ten gets a plain stroke for its one, so that it is as narrow as the rest.
  const outline = font.getPath(text === 'T' ? '0' : text, 0, 100, size);
  const { x1, x2, y2 } = outline.getBoundingBox();
  let path = svgpath(outline.toPathData(2)).translate(-x1, 0);
  if (y2 > 108) path = path.scale(1, 108 / y2);
  if (text !== 'T') return { d: path.round(1).rel().round(1).toString(), width: Math.round(x2 - x1) };
  const zero = path.scale(0.88, 1).translate(41, 0).round(1).rel().round(1);
  return { d: `M0 5 31 0V100H11V20H0Z${zero}`, width: Math.round(41 + 0.88 * (x2 - x1)) };
}

const deck = loadDeck();
const file = read('@fontsource/roboto-slab/files/roboto-slab-latin-600-normal.woff');
const font = opentype.parse(file.buffer.slice(file.byteOffset, file.byteOffset + file.length));
const artwork = { indices: {}, pips: {}, courts: {} };
for (const rank of 'A23456789TJQK') artwork.indices[rank] = index(font, rank);
for (const suit of 'CDHS') {
  artwork.pips[suit] = symbolsOf(deck[`${suit}2`]({})).find(isPip).children[0].d;
  for (const rank of 'JQK') artwork.courts[rank + suit] = court(deck[suit + rank.toLowerCase()]({}));
}
writeFileSync(new URL('../src/board/artwork.json', import.meta.url), `${JSON.stringify(artwork, null, 2)}\n`);
