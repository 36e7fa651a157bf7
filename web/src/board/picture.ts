import type { Look } from '../ui/look';
import { type Card, cardBitmap, render, rimOf } from './cardBitmap';

/** Gives a canvas a finished picture. One that is drawn on would be handed to the compositor again with every frame. */
export function present(canvas: HTMLCanvasElement, picture: ImageBitmap): void {
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(picture);
}

/** A canvas to put in a `.card` of the same size, which its shadow overhangs. */
export function pictureOf(name: string, card: Card, look: Look): HTMLCanvasElement {
  const bitmap = cardBitmap(name, card, look);
  const { width, height } = bitmap;
  const { scale } = look;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.style.cssText = `width:${width / scale}px;height:${height / scale}px;margin:${-rimOf(card.width, scale) / scale}px`;
  const copy = render(width, height, (context) => context.drawImage(bitmap, 0, 0));
  present(canvas, copy);
  return canvas;
}
