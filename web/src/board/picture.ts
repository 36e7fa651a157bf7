import type { Look } from '../ui/look';
import { newCanvas, paint } from './canvas';
import { type CardStyle, cardBitmap, paddingOf } from './cardBitmap';

/** A card's picture, to put in a `.card` element of the card's size. The shadow overhangs that element. */
export function pictureOf(name: string, card: CardStyle, look: Look): HTMLCanvasElement {
  const bitmap = cardBitmap(name, card, look);
  const { width, height } = bitmap;
  const { scale } = look;
  const canvas = newCanvas(width, height);
  canvas.style.cssText = `width:${width / scale}px;height:${height / scale}px;margin:${-paddingOf(card.width, scale) / scale}px`;
  return paint(canvas, (context) => context.drawImage(bitmap, 0, 0));
}
