import type { Spot } from './fan';
import { type Sprite, translation } from './sprite';

/**
 * Carries the covered cards of the waste. They all slide along with every
 * draw, and one moving layer costs the browser far less than forty.
 */
export class Belt {
  private readonly element = document.createElement('div');
  private readonly offset = { x: 0, y: 0 };

  constructor(private readonly floor: HTMLElement) {
    this.element.className = 'belt';
    floor.append(this.element);
  }

  /** Puts a card on the belt or takes it off, where it lies. Returns whether that changed anything. */
  carry(sprite: Sprite, aboard: boolean): boolean {
    const parent = aboard ? this.element : this.floor;
    if (sprite.element.parentElement === parent) return false;
    sprite.joins(parent, aboard ? this.offset : { x: 0, y: 0 });
    return true;
  }

  /** Slides as far as one of its cards has to go. */
  slide(from: Spot, to: Spot): void {
    this.offset.x += to.x - from.x;
    this.offset.y += to.y - from.y;
    this.element.style.transform = translation(this.offset.x, this.offset.y);
  }
}
