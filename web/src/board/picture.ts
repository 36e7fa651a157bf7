import type { Look } from '../ui/look';
import { type CardStyle, cardBitmap, paddingOf, renderBitmap } from './cardBitmap';

/** Gives a canvas a finished picture. One that is drawn on would be handed to the compositor again with every frame. */
export function showBitmap(canvas: HTMLCanvasElement, picture: ImageBitmap): void {
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(picture);
}

/** A canvas to put in a `.card` of the same size, which its shadow overhangs. */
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
