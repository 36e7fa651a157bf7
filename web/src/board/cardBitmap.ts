import { RANKS, SUITS } from '../rules/card';
import type { Look } from '../ui/look';
import { type Bitmap, type Context, renderBitmap } from './canvas';
import { type Court, drawingOf, HEIGHT, LINE_INK, WIDTH } from './faces';
import type { Spot } from './fan';

/** How large a card is, and which of its faces it shows. */
export type CardStyle = Pick<Spot, 'width' | 'height' | 'face'>;

/** The cache is emptied beyond about 24 MB, which is two packs on a large monitor. */
const MAX_CACHED_PIXELS = 6_000_000;

const bitmaps = new Map<string, Bitmap>();
let pixels = 0;

/**
 * The room around a card for its edge and shadow, in device pixels. It is a whole number of CSS pixels too, so that
 * the browser doesn't resample the bitmap.
 */
export const paddingOf = (width: number, scale: number) => Math.round(Math.ceil(1 + width * 0.05) * scale);

function drawCourt(context: Context, { box, depth, half }: Court, ink: string): void {
  const [x, y, width, height] = box;
  const frame = new Path2D();
  frame.rect(x, y, width, height);
  context.strokeStyle = LINE_INK;
  context.save();
  context.clip(frame);
  context.transform(width / 390, 0, 0, height / depth, x, y);
  context.lineCap = context.lineJoin = 'round';
  const shapes = half.map((shape) => ({ ...shape, path: new Path2D(shape.d) }));
  for (const _ of ['upper', 'lower']) {
    for (const { path, fill, line } of shapes) {
      context.fillStyle = fill ?? ink;
      context.lineWidth = line ?? 1;
      context[line ? 'stroke' : 'fill'](path);
    }
    context.transform(-1, 0, 0, -1, 390, 600);
  }
  context.restore();
  context.lineWidth = 1.2;
  context.stroke(frame);
}

function drawPaper(context: Context, { width, height }: CardStyle, { paper, scale }: Look): void {
  const fillCard = (out: number, colour: string) => {
    const [right, bottom, radius] = [width + out, height + out, width * 0.07 + out];
    // Safari has no roundRect before 16.
    context.beginPath();
    context.moveTo(width / 2, -out);
    context.arcTo(right, -out, right, bottom, radius);
    context.arcTo(right, bottom, -out, bottom, radius);
    context.arcTo(-out, bottom, -out, -out, radius);
    context.arcTo(-out, -out, right, -out, radius);
    context.fillStyle = colour;
    context.fill();
  };
  context.shadowColor = 'rgb(0 0 0 / 0.3)';
  context.shadowBlur = width * 0.04 * scale;
  fillCard(0, paper);
  context.shadowBlur = 0;
  fillCard(1, 'rgb(20 30 25 / 0.38)');
  fillCard(0, paper);
}

function cached(key: string, card: CardStyle, { scale }: Look, draw: (context: Context) => void) {
  let bitmap = bitmaps.get(key);
  if (bitmap) return bitmap;
  if (pixels > MAX_CACHED_PIXELS) {
    bitmaps.clear();
    pixels = 0;
  }
  const padding = paddingOf(card.width, scale);
  const [width, height] = [Math.round(card.width * scale), Math.round(card.height * scale)];
  bitmap = renderBitmap(width + 2 * padding, height + 2 * padding, (context) => {
    context.setTransform(width / card.width, 0, 0, height / card.height, padding, padding);
    draw(context);
  });
  pixels += bitmap.width * bitmap.height;
  bitmaps.set(key, bitmap);
  return bitmap;
}

const paperKey = ({ width }: CardStyle, { scale, paper }: Look) => `${width} ${scale} ${paper}`;

/** The cache key of a card's bitmap. Equal keys mean equal pictures. */
export const bitmapKey = (name: string, card: CardStyle, look: Look) =>
  `${paperKey(card, look)} ${name} ${card.face.design} ${card.face.top} ${look.fourColours}`;

/** A whole card with its padding, in device pixels. */
export function cardBitmap(name: string, card: CardStyle, look: Look): Bitmap {
  return cached(bitmapKey(name, card, look), card, look, (context) => {
    const blank = cached(paperKey(card, look), card, look, (paper) => drawPaper(paper, card, look));
    context.save();
    context.resetTransform();
    context.drawImage(blank, 0, 0);
    context.restore();
    const { ink, outline, court } = drawingOf(name, card.face, look.fourColours);
    context.scale(card.width / WIDTH, card.height / HEIGHT);
    context.fillStyle = ink;
    context.fill(new Path2D(outline));
    if (court) drawCourt(context, court, ink);
  });
}

let preparing: ReturnType<typeof setTimeout> | undefined;

/** Fills the cache with a whole pack, one card at a time, so that a card from the stock never waits to be rendered. */
export function prepareBitmaps(card: CardStyle, look: Look): void {
  const names = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const next = () => {
    const name = names.pop();
    if (!name) return;
    cardBitmap(name, card, look);
    preparing = setTimeout(next, 20);
  };
  clearTimeout(preparing);
  preparing = setTimeout(next, 600);
}
