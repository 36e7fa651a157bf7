import type { Locator, Page } from '@playwright/test';

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What is on the screen, as one RGB number to a pixel. */
export async function pixels(page: Page, clip: Area): Promise<number[]> {
  return decode(page, await page.screenshot({ clip }));
}

/** Has a page decode a picture, or a part of it, into one RGB number to a pixel. */
export async function decode(page: Page, png: Buffer, part?: Area): Promise<number[]> {
  // Text comes back far faster than a million numbers would.
  const decoded = await page.evaluate(
    async ([base64, part]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
      const { x, y, width, height } = part ?? { x: 0, y: 0, width: image.width, height: image.height };
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const context = canvas.getContext('2d', { willReadFrequently: true });
      if (!context) throw new Error('There is no canvas to decode with.');
      context.drawImage(image, -x, -y);
      const reader = new FileReader();
      reader.readAsDataURL(new Blob([context.getImageData(0, 0, width, height).data]));
      await new Promise((read) => reader.addEventListener('load', read));
      return String(reader.result);
    },
    [png.toString('base64'), part] as const,
  );
  const rgba = Buffer.from(decoded.slice(decoded.indexOf(',') + 1), 'base64');
  return Array.from({ length: rgba.length / 4 }, (_, i) => rgba.readUInt32BE(4 * i) >>> 8);
}

export const channels = (rgb: number) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255] as const;

/** The share of pixels that plainly differ. */
export function difference(a: number[], b: number[]): number {
  const apart = (rgb: number, i: number) =>
    rgb !== b[i] && channels(rgb).some((v, c) => Math.abs(v - (channels(b[i] ?? 0)[c] ?? 0)) > 96);
  return a.filter(apart).length / a.length;
}

/** The commonest colour that is darker than paper. */
export function inkOf(picture: number[]): number {
  const counts = new Map<number, number>();
  for (const rgb of picture) if (Math.min(...channels(rgb)) < 128) counts.set(rgb, (counts.get(rgb) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0xffffff;
}

/** Where a card lies, less its edge. Its element has no box while a canvas draws the card. */
export function faceOf(card: Locator): Promise<Area> {
  return card.evaluate((each) => {
    const { e, f } = new DOMMatrix(each.style.transform);
    const { x = 0, y = 0 } = each.closest('.board')?.getBoundingClientRect() ?? {};
    const size = (name: string) => Number.parseFloat(each.style.getPropertyValue(name)) - 4;
    return { x: x + e + 2, y: y + f + 2, width: size('--card'), height: size('--card-height') };
  });
}
