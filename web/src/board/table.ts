import { RANKS } from '../rules/card';
import type { Pile } from '../rules/position';
import { ASPECT } from './faces';
import { fan, type Spot, wholeFace } from './fan';
import { follow } from './follow';
import { type Layout, layOut } from './layout';
import { type Look, type Scene, type Shape, STOCK } from './scene';
import { Slots } from './slots';
import { Sprite } from './sprite';
import './board.css';

/** A little longer than the transition in board.css. */
const FLIGHT_MS = 260;
const IN_THE_AIR = 300;

/** Draws scenes, and moves the cards from one to the next. It knows no rules and takes no input. */
export class Table {
  readonly slots: Slots;
  layout: Layout | undefined;
  scene: Scene | undefined;
  piles = new Map<Pile, Sprite[]>();
  /** The cards that the player just moved, which leave before any that follow by themselves. */
  leading: readonly Sprite[] = [];
  /** Cards that are being dragged or looked at, which the table leaves alone. */
  readonly taken = new Set<Sprite>();
  /** Called after each new scene or layout. */
  onChange = () => {};

  private setting: { shape: Shape; look: Look } | undefined;
  private readonly cards = document.createElement('div');
  private readonly resizes = new ResizeObserver(() => this.lay());
  private height = IN_THE_AIR;
  private settling = 0;
  private busyUntil = 0;

  constructor(
    readonly root: HTMLElement,
    private readonly playable: boolean,
  ) {
    this.slots = new Slots(root, playable);
    this.cards.className = 'cards';
    this.cards.setAttribute('aria-hidden', 'true');
    root.append(this.cards);
    this.resizes.observe(root);
  }

  close(): void {
    this.resizes.disconnect();
    clearTimeout(this.settling);
    for (const sprite of [...this.piles.values()].flat()) sprite.cancel();
    this.root.replaceChildren();
  }

  configure(shape: Shape, look: Look): void {
    this.setting = { shape, look };
    this.root.classList.toggle('still', look.still);
    this.lay();
  }

  private lay(): void {
    if (!this.setting) return;
    const { clientWidth: width, clientHeight: height } = this.root;
    const before = this.layout;
    this.layout = layOut({ width, height, playable: this.playable, ...this.setting });
    if (!this.layout) return;
    this.root.style.setProperty('--card', `${this.layout.card}px`);
    this.root.style.setProperty('--card-height', `${Math.round(this.layout.card * ASPECT)}px`);
    this.root.style.setProperty('--stock', `${this.layout.stock}px`);
    this.slots.lay(this.layout);
    // Cards change size at once, so they mustn't be seen gliding to their new places.
    const jump = before !== undefined && before.card !== this.layout.card;
    this.cards.classList.toggle('still', jump);
    if (this.scene) this.show(this.scene);
    if (jump) this.flush();
    this.cards.classList.remove('still');
  }

  /** Makes the browser take in the styles so far, so that the next ones are a transition from them. */
  private flush(): void {
    this.cards.getBoundingClientRect();
  }

  show(scene: Scene): void {
    this.scene = scene;
    const { layout } = this;
    const stock = layout && fan(layout, STOCK, 1)[0];
    if (!layout || !stock) return;
    const { piles, moved, added, removed } = follow(this.piles, scene, (name) => new Sprite(name));
    this.piles = piles;
    for (const sprite of added) this.put(sprite, stock);
    this.cards.append(...added.map((sprite) => sprite.element));
    const unburied = [...moved].filter((sprite) => sprite.element.hidden);
    for (const sprite of unburied) sprite.element.hidden = false;
    if (added.length + unburied.length > 0) this.flush();

    const delays = this.stagger(moved, added.length);
    for (const [pile, sprites] of piles) {
      const spots = fan(layout, pile, sprites.length);
      sprites.forEach((sprite, i) => {
        const spot = spots[i];
        if (!spot) return;
        sprite.spot = spot;
        sprite.mark('held', scene.piles.get(pile)?.[i]?.held === true);
        if (sprite.element.dataset.in !== pile) sprite.element.dataset.in = pile;
        if (moved.has(sprite)) {
          this.release(sprite);
          sprite.after(delays.get(sprite) ?? 0, () => this.rest(sprite, true));
        } else if (!sprite.waiting && !this.taken.has(sprite)) this.rest(sprite, false);
      });
    }
    for (const sprite of removed) this.discard(sprite, stock);
    this.leading = [];
    this.slots.show(scene, layout);
    this.settleIn(Math.max(0, ...delays.values()));
    this.onChange();
  }

  /** When each card leaves: a deal goes round the columns, and cards go home one after another. */
  private stagger(moved: ReadonlySet<Sprite>, added: number): Map<Sprite, number> {
    const delays = new Map<Sprite, number>();
    if (this.setting?.look.still) return delays;
    const homing: Sprite[] = [];
    const dealing = added > 12;
    let column = 0;
    for (const [pile, sprites] of this.piles) {
      column++;
      sprites.forEach((sprite, row) => {
        if (!moved.has(sprite) || this.leading.includes(sprite)) return;
        if (dealing) delays.set(sprite, this.playable && pile[0] === 't' ? row * 40 + column * 8 : 0);
        else if (pile[0] === 'f') homing.push(sprite);
      });
    }
    const rank = (sprite: Sprite) => RANKS.indexOf(sprite.name.charAt(0));
    const first = homing.length < moved.size ? 1 : 0;
    const interval = Math.min(90, (this.playable ? 1500 : 300) / homing.length);
    for (const [i, sprite] of homing.sort((a, b) => rank(a) - rank(b)).entries()) {
      delays.set(sprite, (first + i) * interval);
    }
    return delays;
  }

  private put(sprite: Sprite, spot: Spot): void {
    sprite.paint(spot.face, this.setting?.look.fourColours ?? false);
    sprite.moveTo(spot.x, spot.y, spot.width / (this.layout?.card ?? 1));
  }

  private rest(sprite: Sprite, flying: boolean): void {
    if (!sprite.spot) return;
    if (flying) sprite.layer = ++this.height;
    if (!sprite.spot.buried && sprite.element.hidden) sprite.element.hidden = false;
    this.put(sprite, sprite.spot);
  }

  private discard(sprite: Sprite, stock: Spot): void {
    this.release(sprite);
    delete sprite.element.dataset.in;
    sprite.mark('leaving', true);
    sprite.moveTo(stock.x, stock.y, stock.width / (this.layout?.card ?? 1));
    setTimeout(() => sprite.element.remove(), FLIGHT_MS);
  }

  /** Raises a card above the rest with its whole face showing, until `putBack`. */
  take(sprite: Sprite, state: 'dragged' | 'peeked'): void {
    if (!this.layout || !sprite.spot) return;
    this.taken.add(sprite);
    sprite.mark(state, true);
    sprite.layer = ++this.height + 1000;
    sprite.element.hidden = false;
    if (state === 'peeked') this.put(sprite, { ...sprite.spot, face: wholeFace(this.layout, sprite.spot.width) });
  }

  private release(sprite: Sprite): boolean {
    sprite.element.classList.remove('dragged', 'peeked');
    return this.taken.delete(sprite);
  }

  putBack(sprite: Sprite): void {
    const flying = sprite.element.classList.contains('dragged');
    if (!this.release(sprite)) return;
    this.rest(sprite, flying);
    if (flying) this.settleIn(0);
    else this.restack(this.piles.get(sprite.element.dataset.in ?? '') ?? []);
  }

  private restack(sprites: readonly Sprite[]): void {
    sprites.forEach((sprite, i) => {
      if (!this.taken.has(sprite)) sprite.layer = i + 1;
    });
  }

  /** How long until every card has landed. */
  get busyMs(): number {
    return Math.max(0, this.busyUntil - performance.now());
  }

  private settleIn(delay: number): void {
    this.busyUntil = Math.max(this.busyUntil, performance.now() + delay + FLIGHT_MS);
    this.root.dataset.moving = '';
    clearTimeout(this.settling);
    this.settling = window.setTimeout(() => {
      for (const sprites of this.piles.values()) {
        this.restack(sprites);
        for (const sprite of sprites) {
          if (sprite.spot?.buried && !sprite.element.hidden && !this.taken.has(sprite)) sprite.element.hidden = true;
        }
      }
      this.height = IN_THE_AIR;
      delete this.root.dataset.moving;
    }, this.busyMs);
  }
}
