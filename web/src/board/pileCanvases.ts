import { isFoundation, type Pile, WASTE } from '../rules/pile';
import type { Look } from '../ui/look';
import { same } from './glider';
import type { Layout } from './layout';
import { PileCanvas } from './pileCanvas';
import type { Sprite } from './sprite';

/** The canvases of one layout: one for each pile, and one for each visible row of the waste. */
export class PileCanvases {
  private readonly canvases = new Map<string, PileCanvas>();

  constructor(
    private readonly container: HTMLElement,
    private readonly layout: Layout,
    private readonly look: Look,
  ) {}

  close(): void {
    for (const canvas of this.canvases.values()) canvas.remove();
  }

  /** Draws those of a pile's cards that are `onCanvas`, each at its spot. */
  draw(pile: Pile, sprites: readonly Sprite[], smoothly: boolean): void {
    const { layout } = this;
    const area = layout.areas.get(pile);
    const rows = pile === WASTE ? layout.wasteRows : 1;
    const resting = sprites.flatMap(({ name, spot, place, onCanvas }, i) => {
      // A buried card of a foundation is still drawn until the card above it has landed.
      const shows = !spot?.buried || (isFoundation(pile) && !sprites[i + 1]?.onCanvas);
      return onCanvas && spot && shows ? [{ name, spot, place }] : [];
    });
    for (let n = 0; area && n < rows; n++) {
      const cards = resting.filter(({ spot }) => (spot.row ?? 0) % rows === n);
      const key = `${pile} ${n}`;
      const canvas =
        this.canvases.get(key) ??
        new PileCanvas(this.container, area, pile === WASTE ? layout.stock : layout.card, this.look);
      this.canvases.set(key, canvas);
      canvas.draw(cards);
      const typical = cards.at(pile === WASTE ? cards.length >> 1 : -1);
      if (!typical) continue;
      canvas.zIndex = typical.spot.row ?? 0;
      if (smoothly && !same(typical.spot, typical.place)) canvas[pile === WASTE ? 'slide' : 'spread'](typical);
    }
  }
}
