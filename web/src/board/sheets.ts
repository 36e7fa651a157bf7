import { isFoundation, type Pile, WASTE } from '../rules/pile';
import type { Look } from '../ui/look';
import { same } from './glider';
import type { Layout } from './layout';
import { Sheet } from './sheet';
import type { Sprite } from './sprite';

/** The sheets of one layout: one to a pile, and one to each row of the waste that shows. */
export class Sheets {
  private readonly sheets = new Map<string, Sheet>();

  constructor(
    private readonly floor: HTMLElement,
    private readonly layout: Layout,
    private readonly look: Look,
  ) {}

  close(): void {
    for (const sheet of this.sheets.values()) sheet.remove();
  }

  /** Draws a pile's flat cards at their spots. */
  draw(pile: Pile, sprites: readonly Sprite[], smoothly: boolean): void {
    const { layout } = this;
    const area = layout.areas.get(pile);
    const rows = pile === WASTE ? layout.wasteRows : 1;
    const lying = sprites.flatMap(({ name, spot, place, flat }, i) => {
      // On a foundation, the cards that bury this one may have yet to land.
      const shows = !spot?.buried || (isFoundation(pile) && !sprites[i + 1]?.flat);
      return flat && spot && shows ? [{ name, spot, place }] : [];
    });
    for (let n = 0; area && n < rows; n++) {
      const cards = lying.filter(({ spot }) => (spot.row ?? 0) % rows === n);
      const key = `${pile} ${n}`;
      const sheet =
        this.sheets.get(key) ?? new Sheet(this.floor, area, pile === WASTE ? layout.stock : layout.card, this.look);
      this.sheets.set(key, sheet);
      sheet.draw(cards);
      const typical = cards.at(pile === WASTE ? cards.length >> 1 : -1);
      if (!typical) continue;
      sheet.rank = typical.spot.row ?? 0;
      if (smoothly && !same(typical.spot, typical.place)) sheet[pile === WASTE ? 'slide' : 'spread'](typical);
    }
  }
}
