import { spoken } from '../rules/card';
import { columnAt, isFoundation, type Pile, pileName, STOCK, WASTE } from '../rules/pile';
import { fan, MORE_BUTTON_SIZE } from './fan';
import type { Box, Layout } from './layout';
import type { Scene } from './scene';

export function setBox(element: HTMLElement, box: Box): void {
  const { x, y, width, height } = box;
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

function setAttribute(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function stockState(scene: Scene): 'full' | 'redeal' | 'spent' {
  if (scene.stock > 0) return 'full';
  return scene.pass < scene.passes && scene.piles.get(WASTE)?.length ? 'redeal' : 'spent';
}

/** A pile in words, top card first. */
export function describe(scene: Scene, pile: Pile): string {
  if (pile === STOCK) {
    const state = { full: `${scene.stock} left`, redeal: 'empty, redeal', spent: 'empty' }[stockState(scene)];
    return `stock, ${state}, pass ${scene.pass} of ${scene.passes}`;
  }
  const cards = scene.piles.get(pile) ?? [];
  const top = cards.at(-1);
  if (!top) return `${pileName(pile)}, empty`;
  const under = isFoundation(pile) || cards.length === 1 ? '' : `, ${cards.length - 1} under it`;
  return `${pileName(pile)}, ${spoken(top.name)}${top.held ? ', held back' : ''}${under}`;
}

/** An element for each pile, lying under its cards. These are what the keyboard focuses and a screen reader reads. */
export class Slots {
  readonly elements = new Map<Pile, HTMLElement>();
  /** Opens the part of the waste that doesn't fit. */
  readonly moreButton: HTMLElement;
  private readonly layer = document.createElement('div');
  private readonly tray = document.createElement('div');
  private readonly count = document.createElement('b');
  private readonly pass = document.createElement('small');

  constructor(
    root: HTMLElement,
    private readonly playable: boolean,
  ) {
    this.tray.className = 'tray';
    this.layer.append(this.tray);
    root.append(this.layer);
    this.moreButton = this.create('more');
  }

  private create(className: string): HTMLElement {
    const element = document.createElement(this.playable ? 'button' : 'div');
    element.className = className;
    if (this.playable) element.tabIndex = -1;
    else element.setAttribute('role', 'img');
    this.layer.append(element);
    return element;
  }

  setLayout(layout: Layout): void {
    this.tray.hidden = !layout.tray;
    if (layout.tray) setBox(this.tray, layout.tray);
    if ([...layout.areas.keys()].join() !== [...this.elements.keys()].join()) {
      for (const element of this.elements.values()) element.remove();
      this.elements.clear();
    }
    for (const [pile, area] of layout.areas) {
      let element = this.elements.get(pile);
      if (!element) {
        element = this.create('pile');
        element.dataset.pile = pile;
        if (pile === STOCK) element.append(this.count, this.pass);
        if (pile === columnAt(0) && this.playable) element.tabIndex = 0;
        this.elements.set(pile, element);
      }
      setBox(element, area);
    }
  }

  show(scene: Scene, layout: Layout): void {
    for (const [pile, element] of this.elements) setAttribute(element, 'aria-label', describe(scene, pile));
    const stock = this.elements.get(STOCK);
    if (stock) {
      setAttribute(stock, 'data-state', stockState(scene));
      setAttribute(stock, 'data-queued', scene.queued ? `+${scene.queued}` : '');
    }
    setText(this.count, stockState(scene) === 'redeal' ? '↻' : String(scene.stock));
    setText(this.pass, `pass ${scene.pass}/${scene.passes}`);

    const spots = fan(layout, WASTE, scene.piles.get(WASTE)?.length ?? 0);
    const hidden = spots.filter((spot) => spot.buried).length;
    const oldest = spots[0];
    this.moreButton.hidden = hidden === 0;
    if (!oldest || hidden === 0) return;
    setText(this.moreButton, `+${hidden}`);
    setAttribute(this.moreButton, 'aria-label', `+${hidden} more in the waste`);
    const side = layout.wasteDown
      ? { y: oldest.y - MORE_BUTTON_SIZE, height: MORE_BUTTON_SIZE - 2 }
      : { x: oldest.x - MORE_BUTTON_SIZE, width: MORE_BUTTON_SIZE - 2 };
    setBox(this.moreButton, { ...oldest, ...side });
  }
}
