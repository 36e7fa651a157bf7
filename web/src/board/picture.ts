import type { Look } from '../ui/look';
import { type CardStyle, cardBitmap, paddingOf, renderBitmap } from './cardBitmap';

/**
 * Shows a finished bitmap on a canvas. A canvas with a 2D context would be sent to the compositor again with every
 * frame.
 */
export function showBitmap(canvas: HTMLCanvasElement, picture: ImageBitmap): void {
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(picture);
}

/** A card's picture, to put in a `.card` element of the card's size. The shadow overhangs that element. */
export function pictureOf(name: string, card: CardStyle, look: Look): HTMLCanvasElement {
  const bitmap = cardBitmap(name, card, look);
  const { width, height } = bitmap;
  const { scale } = look;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.style.cssText = `width:${width / scale}px;height:${height / scale}px;margin:${-paddingOf(card.width, scale) / scale}px`;
  const copy = renderBitmap(width, height, (context) => context.drawImage(bitmap, 0, 0));
  showBitmap(canvas, copy);
  return canvas;
}
