import type { Pile } from '../rules/position';
import { Belt } from './belt';
import { ASPECT, prepareFaces } from './faces';
import { fan, type Spot, wasteFaces, wholeFace } from './fan';
import { follow } from './follow';
import { type Layout, layOut } from './layout';
import { type Look, type Scene, type Shape, STOCK } from './scene';
import { Slots } from './slots';
import { Sprite } from './sprite';
import { dealDelays, homeDelays } from './stagger';
import './board.css';

/** A little longer than the transition in board.css. */
const FLIGHT_MS = 260;
const COVERED_MS = 120;
const IN_THE_AIR = 300;

/** Draws scenes, and moves the cards from one to the next. It knows no rules and takes no input. */
export class Table {
  readonly slots: Slots;
  layout: Layout | undefined;
  piles = new Map<Pile, Sprite[]>();
  /** The cards that the player just moved, which leave before any that follow by themselves. */
  leading: readonly Sprite[] = [];
  /** Cards that are being dragged or looked at, which the table leaves alone. */
  private readonly taken = new Set<Sprite>();
  /** Called after each new scene or layout. */
  onChange = () => {};

  private scene: Scene | undefined;
  private setting: { shape: Shape; look: Look } | undefined;
  private readonly cards = document.createElement('div');
  private readonly belt = new Belt(this.cards);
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
    if (this.playable) prepareFaces(wasteFaces(this.layout), this.setting.look.fourColours);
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
    this.ready(moved);

    // A board that is only watched must keep up with its player.
    const pace = this.setting?.look.still ? 0 : this.playable ? 1 : 0.2;
    const delays = added.length > 12 ? dealDelays(piles, pace) : homeDelays(piles, moved, this.leading, pace);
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

  /** Gets every card to where its motion starts, and sets the waste sliding. */
  private ready(moved: ReadonlySet<Sprite>): void {
    const waste = this.piles.get('w') ?? [];
    const staying = waste.filter((sprite) => !moved.has(sprite));
    let starting = false;
    for (const sprite of staying) {
      const aboard = sprite !== waste.at(-1) && !this.taken.has(sprite);
      if (this.belt.carry(sprite, aboard) && !aboard) starting = true;
    }
    for (const sprite of moved) {
      if (this.belt.carry(sprite, false) || sprite.element.hidden) starting = true;
      sprite.element.hidden = false;
    }
    if (starting) this.flush();
    const from = staying.at(-1)?.spot;
    const to = this.layout?.wasteRows === 1 && fan(this.layout, 'w', waste.length)[staying.length - 1];
    if (from && to) this.belt.slide(from, to);
  }

  private put(sprite: Sprite, spot: Spot): void {
    const paint = (face = spot.face) => sprite.paint(face, this.setting?.look.fourColours ?? false);
    // A card that is about to be covered keeps its whole face until the next one has landed on it.
    const early = spot.face.design === 'edge' && sprite.design !== 'edge' && sprite.design && !this.setting?.look.still;
    if (early) setTimeout(() => this.taken.has(sprite) || paint(sprite.spot?.face), COVERED_MS);
    else paint();
    sprite.resize(spot);
    sprite.moveTo(spot.x, spot.y);
  }

  private rest(sprite: Sprite, flying: boolean): void {
    if (!sprite.spot) return;
    if (flying) sprite.layer = ++this.height;
    if (sprite.element.hidden && sprite.spot.buried) return;
    if (sprite.element.hidden) sprite.element.hidden = false;
    this.put(sprite, sprite.spot);
  }

  private discard(sprite: Sprite, stock: Spot): void {
    this.release(sprite);
    delete sprite.element.dataset.in;
    sprite.mark('leaving', true);
    sprite.moveTo(stock.x, stock.y);
    setTimeout(() => sprite.element.remove(), FLIGHT_MS);
  }

  /** Raises a card above the rest with its whole face showing, until `putBack`. */
  take(sprite: Sprite, state: 'dragged' | 'peeked'): void {
    if (!this.layout || !sprite.spot) return;
    this.taken.add(sprite);
    this.belt.carry(sprite, false);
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
    this.belt.carry(sprite, this.piles.get('w')?.slice(0, -1).includes(sprite) ?? false);
    this.rest(sprite, flying);
    if (flying) this.settleIn(0);
    else this.restack(this.piles.get(sprite.element.dataset.in ?? '') ?? []);
  }

  private restack(sprites: readonly Sprite[]): void {
    sprites.forEach((sprite, i) => {
      if (!this.taken.has(sprite)) sprite.layer = i + 2;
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
