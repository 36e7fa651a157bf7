import { type Design, type Face, faceImage } from './faces';
import type { Spot } from './fan';

/** A move by whole pixels of the screen, since a card that comes to rest between two is blurred. */
export function translation(x: number, y: number): string {
  const snap = (length: number) => Math.round(length * devicePixelRatio) / devicePixelRatio;
  return `translate(${snap(x)}px,${snap(y)}px)`;
}

/** One card on the screen. It writes to the page only what has changed. */
export class Sprite {
  readonly element = document.createElement('div');
  /** Where the card rests, or is on its way to. */
  spot: Spot | undefined;
  design: Design | undefined;
  private image: string | undefined;
  private transform = '';
  private departure = 0;
  private place: [x: number, y: number] = [0, 0];
  private width = 0;
  private origin = { x: 0, y: 0 };

  constructor(public name: string) {
    this.element.className = 'card';
  }

  paint(face: Face, fourColours: boolean): void {
    const image = this.name && faceImage(this.name, face, fourColours);
    this.design = face.design;
    if (image === this.image) return;
    this.image = image;
    this.element.style.backgroundImage = image;
    this.element.dataset.card = this.name;
  }

  /** A real change of size, since a scaled card is blurred. */
  resize({ width, height }: Spot): void {
    if (width === this.width) return;
    this.width = width;
    this.element.style.setProperty('--card', `${width}px`);
    this.element.style.setProperty('--card-height', `${height}px`);
  }

  /** Moves into a parent that lies at `origin` on the table, and stays where it is. */
  joins(parent: HTMLElement, origin: { x: number; y: number }): void {
    this.origin = origin;
    parent.append(this.element);
    this.moveTo(...this.place);
  }

  /** Goes to a place on the table now, and forgets any departure that was planned. */
  moveTo(x: number, y: number): void {
    this.cancel();
    this.place = [x, y];
    const transform = translation(x - this.origin.x, y - this.origin.y);
    if (transform !== this.transform) this.element.style.transform = transform;
    this.transform = transform;
  }

  after(delay: number, depart: () => void): void {
    this.cancel();
    if (delay === 0) depart();
    else this.departure = window.setTimeout(depart, delay);
  }

  get waiting(): boolean {
    return this.departure !== 0;
  }

  cancel(): void {
    clearTimeout(this.departure);
    this.departure = 0;
  }

  set layer(z: number) {
    if (this.element.style.zIndex !== String(z)) this.element.style.zIndex = String(z);
  }

  mark(state: string, on: boolean): void {
    this.element.classList.toggle(state, on);
  }
}
