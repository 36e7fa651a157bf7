import { type Pile, STOCK } from '../rules/pile';
import type { Look } from '../ui/look';
import { bitmapKey, type Card } from './cardBitmap';
import type { Face } from './faces';
import type { Spot } from './fan';
import { Glider, type Point } from './glider';
import { pictureOf } from './picture';

type Mark = 'held' | 'pressed' | 'chosen' | 'peeked' | 'dragged' | 'lifted' | 'leaving';

/** Where the cards' elements are: in sight, or out of it while a sheet draws the card. */
export interface Stage {
  readonly floor: HTMLElement;
  readonly wings: HTMLElement;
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
  private shown: { card: Card; look: Look } | undefined;
  private picture = '';
  private departure = 0;
  private width = 0;
  private z = 0;
  private onSheet: boolean | undefined;

  constructor(
    public name: string,
    private readonly stage: Stage,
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

  /** Whether the card lies still, and is left to its pile's sheet. */
  get flat(): boolean {
    return this.onSheet === true;
  }

  set flat(flat: boolean) {
    if (flat === this.onSheet) return;
    this.onSheet = flat;
    if (flat) this.glider.stop();
    this.showFace();
    this.stage[flat ? 'wings' : 'floor'].append(this.element);
  }

  paint(card: Card, look: Look): void {
    this.shown = { card, look };
    if (this.element.dataset.card !== this.name) this.element.dataset.card = this.name;
    this.showFace();
  }

  get face(): Face | undefined {
    return this.shown?.card.face;
  }

  private showFace(): void {
    const { name, shown } = this;
    const picture = name && shown && !this.flat ? bitmapKey(name, shown.card, shown.look) : '';
    if (picture === this.picture) return;
    this.picture = picture;
    this.element.replaceChildren(shown && picture ? pictureOf(name, shown.card, shown.look) : '');
  }

  /** A real change of size, since a scaled card is blurred. */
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
    this.cancel();
    this.glider.move(place, smoothly && !this.flat);
  }

  /** Goes with the pointer. */
  dragTo(place: Point): void {
    this.glider.steer(place);
  }

  after(delay: number, depart: () => void): void {
    this.cancel();
    if (delay === 0) depart();
    else this.departure = window.setTimeout(depart, delay);
  }

  get waiting(): boolean {
    return this.departure !== 0;
  }

  /** Whether the card is neither waiting to depart nor in the player's hand. */
  get isIdle(): boolean {
    return !this.waiting && !this.is('dragged') && !this.is('peeked');
  }

  cancel(): void {
    if (this.waiting) clearTimeout(this.departure);
    this.departure = 0;
  }

  get layer(): number {
    return this.z;
  }

  set layer(z: number) {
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
