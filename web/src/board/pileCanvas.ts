import type { Look } from '../ui/look';
import { paint } from './canvas';
import { cardBitmap, paddingOf } from './cardBitmap';
import type { Spot } from './fan';
import { Glider, minus, type Point } from './glider';
import type { Box } from './layout';

export interface RestingCard {
  readonly name: string;
  readonly spot: Spot;
  /** Where the card lay before this redraw. */
  readonly place: Point;
}

/**
 * The cards that lie still in a pile, or in a row of the waste, drawn on one canvas. With an element for each of a
 * hundred cards, every frame that changes anything would be slow.
 */
export class PileCanvas {
  private readonly canvas = document.createElement('canvas');
  private readonly glider = new Glider(this.canvas);
  private drawnKey = '';

  constructor(
    private readonly container: HTMLElement,
    private readonly area: Box,
    cardWidth: number,
    private readonly look: Look,
  ) {
    const { canvas } = this;
    const { scale } = look;
    const padding = paddingOf(cardWidth, scale);
    canvas.width = Math.ceil((area.width + 1) * scale) + 2 * padding;
    canvas.height = Math.ceil((area.height + 1) * scale) + 2 * padding;
    canvas.style.width = `${canvas.width / scale}px`;
    canvas.style.height = `${canvas.height / scale}px`;
    this.glider.move(minus(area, { x: padding / scale, y: padding / scale }), false);
  }

  /** Orders the rows of the waste, which overlap. */
  set zIndex(zIndex: number) {
    if (this.canvas.style.zIndex !== String(zIndex)) this.canvas.style.zIndex = String(zIndex);
  }

  draw(cards: readonly RestingCard[]): void {
    const key = cards.map(({ name, spot: { x, y, face } }) => `${name} ${x} ${y} ${face.design} ${face.top}`).join();
    if (key === this.drawnKey) return;
    this.drawnKey = key;
    const { canvas, area, look } = this;
    const pixel = (at: number, origin: number) => Math.round(at * look.scale) - Math.round(origin * look.scale);
    paint(canvas, (context) => {
      for (const { name, spot } of cards) {
        context.drawImage(cardBitmap(name, spot, look), pixel(spot.x, area.x), pixel(spot.y, area.y));
      }
    });
    if (cards.length === 0) canvas.remove();
    else if (!canvas.parentNode) this.container.append(canvas);
  }

  /** Slides the whole canvas into place, for cards that have all moved as far as the given one. */
  slide({ place, spot }: RestingCard): void {
    this.glider.start(minus(this.glider.current, minus(spot, place)), this.glider.to);
  }

  /** Stretches the canvas into place, for a column whose cards have closed up or spread out. It takes the top card. */
  spread({ place, spot }: RestingCard): void {
    const depth = (card: Point) => card.y + spot.height - this.area.y;
    this.glider.start(this.glider.to, this.glider.to, depth(place) / depth(spot));
  }

  remove(): void {
    this.canvas.remove();
  }
}
