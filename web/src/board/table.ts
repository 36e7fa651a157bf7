import { type Pile, STOCK, WASTE } from '../rules/pile';
import { afterPaint } from '../ui/afterPaint';
import type { Look } from '../ui/look';
import { prepareBitmaps } from './cardBitmap';
import { diffScene } from './diff';
import { ASPECT } from './faces';
import { fan, type Spot, wholeFace } from './fan';
import { GLIDE_MS } from './glider';
import { type Layout, layOut } from './layout';
import { RestingCards } from './resting';
import type { Dimensions, Scene } from './scene';
import { Slots } from './slots';
import { type Containers, Sprite } from './sprite';
import { dealDelays, homeDelays } from './stagger';
import './board.css';

const FLIGHT_MS = GLIDE_MS + 20;
/** How long a card keeps its whole face after another has set off to cover it. */
const COVERED_MS = 100;
// Cards at rest start above the piles' canvases, and cards in flight above everything. board.css has the other
// layers.
const RESTING_Z_INDEX = 300;
const FLYING_Z_INDEX = 1000;

/**
 * Draws scenes, and moves the cards from one to the next. It knows no rules and takes no input.
 *
 * To keep the first frame after a move cheap, `show` only starts the cards that changed piles. The other cards, the
 * canvases and the labels are redrawn once that frame is painted.
 */
export class Table {
  readonly slots: Slots;
  layout: Layout | undefined;
  piles = new Map<Pile, Sprite[]>();
  /** The cards that the player just moved, which leave before any that follow by themselves. */
  movedByPlayer: readonly Sprite[] = [];
  /** Cards that are being dragged or looked at, which the table leaves alone. */
  private readonly inHand = new Set<Sprite>();
  /** Called after each new scene or layout. */
  onChange = () => {};

  private scene: Scene | undefined;
  /** The scene that the slots show. */
  private sceneInSlots: Scene | undefined;
  private config: { dimensions: Dimensions; look: Look } | undefined;
  private readonly containers: Containers = {
    visible: document.createElement('div'),
    hidden: document.createElement('div'),
  };
  private readonly resting = new RestingCards(this.containers.visible);
  private readonly resizeObserver = new ResizeObserver(() => this.updateLayout());
  private topZIndex = FLYING_Z_INDEX;
  private settleTimer = 0;
  private busyUntil = 0;

  constructor(
    readonly root: HTMLElement,
    private readonly playable: boolean,
  ) {
    this.slots = new Slots(root, playable);
    const { visible, hidden } = this.containers;
    visible.setAttribute('aria-hidden', 'true');
    hidden.hidden = true;
    root.append(visible, hidden);
    this.resizeObserver.observe(root);
  }

  close(): void {
    this.resizeObserver.disconnect();
    clearTimeout(this.settleTimer);
    for (const sprite of [...this.piles.values()].flat()) sprite.cancelDeparture();
    this.scene = undefined;
    this.root.replaceChildren();
  }

  configure(dimensions: Dimensions, look: Look): void {
    this.config = { dimensions, look };
    this.root.classList.toggle('still', look.reducedMotion);
    this.updateLayout();
  }

  private updateLayout(): void {
    if (!this.config) return;
    const { clientWidth: width, clientHeight: height } = this.root;
    this.layout = layOut({ width, height, playable: this.playable, ...this.config });
    if (!this.layout) return;
    this.root.style.setProperty('--card', `${this.layout.card}px`);
    this.root.style.setProperty('--card-height', `${Math.round(this.layout.card * ASPECT)}px`);
    this.root.style.setProperty('--stock', `${this.layout.stock}px`);
    this.slots.setLayout(this.layout);
    this.sceneInSlots = undefined;
    this.resting.setLayout(this.layout, this.config.look);
    const [drawn] = fan(this.layout, WASTE, 1);
    if (this.playable && drawn) prepareBitmaps(drawn, this.config.look);
    if (!this.scene) return;
    this.assignSpots(this.piles.keys());
    this.show(this.scene);
    this.redraw(false);
  }

  private get animated(): boolean {
    return !this.config?.look.reducedMotion;
  }

  show(scene: Scene): void {
    this.scene = scene;
    const stock = this.layout && fan(this.layout, STOCK, 1)[0];
    if (!stock) return;
    const { piles, changed, moved, added, removed } = diffScene(
      this.piles,
      scene,
      (name) => new Sprite(name, this.containers),
    );
    this.piles = piles;
    this.assignSpots(changed);
    for (const sprite of added) this.put(sprite, stock, false);

    // A spectator's board staggers its cards less, so that it keeps up with a fast player.
    const pace = !this.animated ? 0 : this.playable ? 1 : 0.2;
    const delays = added.length > 12 ? dealDelays(piles, pace) : homeDelays(piles, moved, this.movedByPlayer, pace);
    for (const sprite of moved) {
      sprite.onCanvas = false;
      const dragged = this.release(sprite);
      const delay = delays.get(sprite) ?? 0;
      sprite.departAfter(delay, () => {
        if (!dragged) for (const each of [sprite, ...this.inHand]) each.zIndex = ++this.topZIndex;
        this.fly(sprite);
        if (delay > 0 && sprite.spot) this.put(sprite, sprite.spot, true);
      });
    }
    for (const sprite of removed) this.discard(sprite, stock);
    this.movedByPlayer = [];
    afterPaint(this.redrawSmoothly);
    this.settleIn(Math.max(0, ...delays.values()));
    this.onChange();
  }

  /** Works out where each card of these piles belongs, without moving it there yet. */
  private assignSpots(piles: Iterable<Pile>): void {
    for (const pile of piles) {
      const sprites = this.piles.get(pile) ?? [];
      this.resting.dirtyPiles.add(pile);
      const spots = this.layout ? fan(this.layout, pile, sprites.length) : [];
      sprites.forEach((sprite, i) => {
        sprite.spot = spots[i];
        sprite.pile = pile;
      });
    }
  }

  private readonly redrawSmoothly = () => this.redraw(true);

  private redrawPileOf(sprite: Sprite): void {
    this.resting.dirtyPiles.add(sprite.pile);
    afterPaint(this.redrawSmoothly);
  }

  /** Brings the canvases, the slots and the cards that stayed in their piles up to date with the scene. */
  private redraw(gliding: boolean): void {
    const smoothly = gliding && this.animated;
    const { scene, layout } = this;
    if (!scene || !layout) return;
    for (const [pile, sprites] of this.piles) {
      if (!this.resting.update(scene, pile, sprites, smoothly)) continue;
      for (const sprite of sprites) if (sprite.spot && sprite.isIdle) this.put(sprite, sprite.spot, smoothly);
    }
    if (scene !== this.sceneInSlots) this.slots.show(scene, layout);
    this.sceneInSlots = scene;
  }

  private put(sprite: Sprite, spot: Spot, smoothly: boolean): void {
    const paint = (card = spot) => this.config && sprite.paint(card, this.config.look);
    // A card that is about to be covered keeps its whole face until the next one has landed on it.
    const early = spot.face.design === 'edge' && sprite.face && sprite.face.design !== 'edge';
    if (early && this.animated && !sprite.onCanvas)
      setTimeout(() => this.inHand.has(sprite) || paint(sprite.spot), COVERED_MS);
    else paint();
    sprite.resize(spot);
    sprite.moveTo(spot, smoothly && this.animated);
  }

  private beginFlight(sprite: Sprite): void {
    sprite.landsAt = performance.now() + GLIDE_MS;
    this.resting.dirtyPiles.add(sprite.pile);
    this.settleIn(0);
  }

  private fly(sprite: Sprite): void {
    this.beginFlight(sprite);
    if (sprite.spot) sprite.moveTo(sprite.spot, this.animated);
  }

  private discard(sprite: Sprite, stock: Spot): void {
    this.release(sprite);
    delete sprite.element.dataset.in;
    sprite.onCanvas &&= sprite.spot?.buried === true;
    sprite.mark('leaving', true);
    sprite.moveTo(stock, this.animated);
    setTimeout(() => sprite.element.remove(), FLIGHT_MS);
  }

  shake(sprite: Sprite): void {
    if (!this.animated) return;
    this.beginFlight(sprite);
    sprite.onCanvas = false;
    sprite.element.animate({ translate: ['0', '-4px', '4px', '-2px', '0'] }, GLIDE_MS);
    this.redrawPileOf(sprite);
  }

  /** Marks cards that are picked up, or under a finger and so about to move; or takes the mark away. */
  mark(sprites: readonly Sprite[], mark: 'chosen' | 'pressed', on: boolean): void {
    for (const sprite of sprites) {
      sprite.mark(mark, on);
      if (on) this.raise(sprite);
      this.redrawPileOf(sprite);
    }
  }

  /** Hands a card to the player: it is raised above the rest, and the table leaves it alone until `putBack`. */
  take(sprite: Sprite, state: 'dragged' | 'peeked'): void {
    if (!this.layout || !sprite.spot) return;
    this.inHand.add(sprite);
    sprite.cancelDeparture();
    if (state === 'peeked')
      this.put(sprite, { ...sprite.spot, face: wholeFace(this.layout, sprite.spot.width) }, false);
    sprite.mark(state, true);
    sprite.mark('lifted', state === 'dragged');
    this.raise(sprite);
    this.redrawPileOf(sprite);
  }

  private raise(sprite: Sprite): void {
    if (sprite.zIndex !== this.topZIndex) sprite.zIndex = ++this.topZIndex;
    sprite.onCanvas = false;
  }

  /** Takes a card out of the player's hand, and returns whether it was being dragged. */
  private release(sprite: Sprite): boolean {
    const dragged = sprite.is('dragged');
    sprite.mark('dragged', false);
    sprite.mark('peeked', false);
    this.inHand.delete(sprite);
    return dragged;
  }

  putBack(sprite: Sprite): void {
    if (!this.inHand.has(sprite)) return;
    if (this.release(sprite)) this.fly(sprite);
    else {
      this.restack(this.piles.get(sprite.pile) ?? []);
      this.redrawPileOf(sprite);
    }
  }

  private restack(sprites: readonly Sprite[]): void {
    sprites.forEach((sprite, i) => {
      if (this.inHand.has(sprite)) return;
      sprite.zIndex = RESTING_Z_INDEX + i;
      sprite.mark('lifted', false);
    });
  }

  /** How long until every card has landed. */
  get busyMs(): number {
    return Math.max(0, this.busyUntil - performance.now());
  }

  /** Plans for the moment when the last card has landed, which is when cards go back onto their canvases. */
  private settleIn(delay: number): void {
    this.busyUntil = Math.max(this.busyUntil, performance.now() + delay + FLIGHT_MS);
    this.root.toggleAttribute('data-moving', true);
    clearTimeout(this.settleTimer);
    this.settleTimer = window.setTimeout(() => {
      for (const pile of this.resting.dirtyPiles) {
        const sprites = this.piles.get(pile) ?? [];
        this.restack(sprites);
        for (const sprite of sprites) sprite.landsAt = 0;
      }
      if (this.inHand.size === 0) this.topZIndex = FLYING_Z_INDEX;
      delete this.root.dataset.moving;
      this.redraw(true);
      this.resting.dirtyPiles.clear();
    }, this.busyMs);
  }
}
