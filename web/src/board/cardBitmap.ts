import { type Court, drawingOf, faceKey, HEIGHT, LINE_INK, WIDTH } from './faces';
import type { Spot } from './fan';
import type { Look } from './scene';

/** About 24 MB: two packs on a large monitor. */
const MOST_PIXELS = 6_000_000;

const bitmaps = new Map<string, HTMLCanvasElement>();
let pixels = 0;

/** The screen's pixels around a card that its edge and shadow take. */
export const rimOf = (width: number, scale: number) => Math.ceil((1 + width * 0.05) * scale);

/** Kept out of the GPU, whose pictures are lost when a phone puts the page aside. */
export const contextOf = (canvas: HTMLCanvasElement) => canvas.getContext('2d', { willReadFrequently: true });

function drawCourt(context: CanvasRenderingContext2D, { box, depth, half }: Court, ink: string): void {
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

/** As `.card` in board.css. */
function drawPaper(context: CanvasRenderingContext2D, { width, height }: Spot, { paper, scale }: Look): void {
  const sheet = (out: number, colour: string) => {
    context.beginPath();
    context.roundRect(-out, -out, width + 2 * out, height + 2 * out, width * 0.07 + out);
    context.fillStyle = colour;
    context.fill();
  };
  context.shadowColor = 'rgb(0 0 0 / 0.3)';
  context.shadowBlur = width * 0.04 * scale;
  sheet(0, paper);
  context.shadowBlur = 0;
  sheet(1, 'rgb(20 30 25 / 0.38)');
  sheet(0, paper);
}

function cached(key: string, spot: Spot, { scale }: Look, draw: (context: CanvasRenderingContext2D) => void) {
  let bitmap = bitmaps.get(key);
  if (bitmap) return bitmap;
  if (pixels > MOST_PIXELS) {
    bitmaps.clear();
    pixels = 0;
  }
  const rim = rimOf(spot.width, scale);
  bitmap = document.createElement('canvas');
  bitmap.width = Math.round(spot.width * scale) + 2 * rim;
  bitmap.height = Math.round(spot.height * scale) + 2 * rim;
  pixels += bitmap.width * bitmap.height;
  bitmaps.set(key, bitmap);
  const context = contextOf(bitmap);
  context?.setTransform((bitmap.width - 2 * rim) / spot.width, 0, 0, (bitmap.height - 2 * rim) / spot.height, rim, rim);
  if (context) draw(context);
  return bitmap;
}

/** A whole card with its rim, in the screen's pixels. */
export function cardBitmap(name: string, spot: Spot, look: Look): HTMLCanvasElement {
  const size = `${spot.width} ${look.scale} ${look.paper}`;
  return cached(`${size} ${faceKey(name, spot.face, look.fourColours)}`, spot, look, (context) => {
    const blank = cached(size, spot, look, (paper) => drawPaper(paper, spot, look));
    context.save();
    context.resetTransform();
    context.drawImage(blank, 0, 0);
    context.restore();
    const { ink, outline, court } = drawingOf(name, spot.face, look.fourColours);
    context.scale(spot.width / WIDTH, spot.height / HEIGHT);
    context.fillStyle = ink;
    context.fill(new Path2D(outline));
    if (court) drawCourt(context, court, ink);
  });
}
