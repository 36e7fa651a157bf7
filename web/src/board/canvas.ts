export type Context = OffscreenCanvasRenderingContext2D | CanvasRenderingContext2D;
export type Bitmap = ImageBitmap | HTMLCanvasElement;
type Draw = (context: Context) => void;

/** Safari can't draw off the screen before 16.4, and uses ordinary canvases throughout. */
const offscreen = typeof OffscreenCanvas === 'function' && new OffscreenCanvas(1, 1).getContext('2d') !== null;

/** Keeps a canvas in main memory, because those on the GPU are lost when a phone puts the page in the background. */
const IN_MEMORY: CanvasRenderingContext2DSettings = { willReadFrequently: true };

export const newCanvas = (width: number, height: number): HTMLCanvasElement =>
  Object.assign(document.createElement('canvas'), { width, height });

function renderOffscreen(width: number, height: number, draw: Draw): ImageBitmap {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', IN_MEMORY);
  if (context) draw(context);
  return canvas.transferToImageBitmap();
}

/** Replaces what a canvas shows. */
export function paint(canvas: HTMLCanvasElement, draw: Draw): HTMLCanvasElement {
  const { width, height } = canvas;
  if (offscreen) {
    // A canvas with a 2D context would be sent to the compositor again with every frame.
    canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(renderOffscreen(width, height, draw));
    return canvas;
  }
  const context = canvas.getContext('2d', IN_MEMORY);
  context?.clearRect(0, 0, width, height);
  if (context) draw(context);
  return canvas;
}

/** Draws a picture that is kept to be copied from. */
export function renderBitmap(width: number, height: number, draw: Draw): Bitmap {
  return offscreen ? renderOffscreen(width, height, draw) : paint(newCanvas(width, height), draw);
}
