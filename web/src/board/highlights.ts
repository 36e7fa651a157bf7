import type { Pile } from '../rules/pile';
import { afterPaint } from '../ui/afterPaint';
import { fan } from './fan';
import { setBox } from './slots';
import type { Table } from './table';

/**
 * The glow on the piles that a card may go to, or that a hint names. It is drawn after the next paint, so that it
 * never delays a card.
 */
export class Highlights {
  private readonly element = document.createElement('div');
  private wanted: { piles: () => readonly Pile[]; kind: string } | undefined;

  constructor(private readonly table: Table) {
    table.root.append(this.element);
  }

  show(piles: () => readonly Pile[], kind: 'target' | 'hint'): void {
    this.wanted = { piles, kind };
    afterPaint(this.draw);
  }

  private readonly draw = () => {
    const { layout, piles } = this.table;
    if (!this.wanted || !layout) return;
    const { kind } = this.wanted;
    const lights = this.wanted.piles().map((pile) => {
      const light = document.createElement('div');
      const top = piles.get(pile)?.at(-1)?.spot ?? fan(layout, pile, 1)[0];
      light.className = `light ${kind}`;
      light.dataset.on = pile;
      if (top) setBox(light, top);
      return light;
    });
    if (lights.length > 0 || this.element.firstChild) this.element.replaceChildren(...lights);
  };
}
