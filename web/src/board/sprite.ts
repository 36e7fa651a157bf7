import { type Pile, STOCK } from '../rules/pile';
import type { Look } from '../ui/look';
import { bitmapKey, type CardStyle } from './cardBitmap';
import type { Face } from './faces';
import type { Spot } from './fan';
import { Glider, type Point } from './glider';
import { pictureOf } from './picture';

type Mark = 'held' | 'pressed' | 'chosen' | 'peeked' | 'dragged' | 'lifted' | 'leaving';

/** The two parents of the cards' elements. An element is in `hidden` while its pile's canvas draws the card. */
export interface Containers {
  readonly visible: HTMLElement;
  readonly hidden: HTMLElement;
}

/** One card on the screen. It writes to the page only what has changed. */
export class Sprite {
  readonly element = document.createElement('div');
  /** Where the card rests, or is on its way to. */
  spot: Spot | undefined;
  /** When its flight ends, by `performance.now`. */
  landsAt = 0;
  private readonly glider = new Glider(this.element);
  private readonly marks = new Set<Mark>();
  private appearance: { card: CardStyle; look: Look } | undefined;
  private paintedKey = '';
  private departureTimer = 0;
  private width = 0;
  private z = 0;
  private drawnByCanvas: boolean | undefined;

  constructor(
    public name: string,
    private readonly containers: Containers,
  ) {
    this.element.className = 'card';
  }

  /** A card that is in no pile has yet to leave the stock, or is going back to it. */
  get pile(): Pile {
    return (this.element.dataset.in as Pile | undefined) ?? STOCK;
  }

  set pile(pile: Pile) {
    if (pile !== this.pile) this.element.dataset.in = pile;
  }

  /** Whether the pile's canvas draws the card, in which case its own element is hidden. */
  get onCanvas(): boolean {
    return this.drawnByCanvas === true;
  }

  set onCanvas(onCanvas: boolean) {
    if (onCanvas === this.drawnByCanvas) return;
    this.drawnByCanvas = onCanvas;
    if (onCanvas) this.glider.stop();
    this.showFace();
    this.containers[onCanvas ? 'hidden' : 'visible'].append(this.element);
  }

  paint(card: CardStyle, look: Look): void {
    this.appearance = { card, look };
    if (this.element.dataset.card !== this.name) this.element.dataset.card = this.name;
    this.showFace();
  }

  get face(): Face | undefined {
    return this.appearance?.card.face;
  }

  private showFace(): void {
    const { name, appearance } = this;
    const picture = name && appearance && !this.onCanvas ? bitmapKey(name, appearance.card, appearance.look) : '';
    if (picture === this.paintedKey) return;
    this.paintedKey = picture;
    this.element.replaceChildren(appearance && picture ? pictureOf(name, appearance.card, appearance.look) : '');
  }

  /** Sets the element's width and height, because scaling it with a transform would blur it. */
  resize({ width, height }: Spot): void {
    if (width === this.width) return;
    this.width = width;
    this.element.style.setProperty('--card', `${width}px`);
    this.element.style.setProperty('--card-height', `${height}px`);
  }

  /** The place on the table that it was last sent to. */
  get place(): Point {
    return this.glider.to;
  }

  /** Goes to a place on the table now, and forgets any departure that was planned. */
  moveTo(place: Point, smoothly: boolean): void {
    this.cancelDeparture();
    this.glider.move(place, smoothly && !this.onCanvas);
  }

  /** Moves the card with the pointer, without animation. */
  dragTo(place: Point): void {
    this.glider.dragTo(place);
  }

  departAfter(delay: number, depart: () => void): void {
    this.cancelDeparture();
    if (delay === 0) depart();
    else this.departureTimer = window.setTimeout(depart, delay);
  }

  get waiting(): boolean {
    return this.departureTimer !== 0;
  }

  /** Whether the card is neither waiting to depart nor in the player's hand. */
  get isIdle(): boolean {
    return !this.waiting && !this.is('dragged') && !this.is('peeked');
  }

  cancelDeparture(): void {
    if (this.waiting) clearTimeout(this.departureTimer);
    this.departureTimer = 0;
  }

  get zIndex(): number {
    return this.z;
  }

  set zIndex(z: number) {
    if (z !== this.z) this.element.style.zIndex = String(z);
    this.z = z;
  }

  is(mark: Mark): boolean {
    return this.marks.has(mark);
  }

  mark(mark: Mark, on: boolean): void {
    if (on === this.is(mark)) return;
    this.marks[on ? 'add' : 'delete'](mark);
    this.element.classList.toggle(mark, on);
  }
}
