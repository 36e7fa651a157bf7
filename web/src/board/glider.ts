export interface Point {
  readonly x: number;
  readonly y: number;
}

export const GLIDE_MS = 200;
const TIMING = { duration: GLIDE_MS, easing: 'cubic-bezier(0.2, 0.8, 0.3, 1)' };

const ORIGIN: Point = { x: 0, y: 0 };
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const same = (a: Point, b: Point) => a.x === b.x && a.y === b.y;

/** A move by whole pixels of the screen, since a card that comes to rest between two is blurred. */
function translation({ x, y }: Point): string {
  const scale = devicePixelRatio;
  return `translate(${Math.round(x * scale) / scale}px,${Math.round(y * scale) / scale}px)`;
}

/**
 * Moves an element within its parent. It knows where each glide starts, whereas
 * a CSS transition would have the browser work out the page's styles first.
 */
export class Glider {
  /** Where the element lies, or is on its way to. */
  to = ORIGIN;
  private from = ORIGIN;
  private animation: Animation | undefined;

  constructor(private readonly element: HTMLElement) {
    element.style.transform = translation(ORIGIN);
  }

  /** Where it is seen now. */
  get current(): Point {
    const { from, to } = this;
    const progress = this.animation?.effect?.getComputedTiming().progress ?? 1;
    return { x: from.x + (to.x - from.x) * progress, y: from.y + (to.y - from.y) * progress };
  }

  move(to: Point, smoothly: boolean): void {
    if (!same(to, this.to)) this.start(smoothly ? this.current : to, to);
  }

  /** Jumps to a place that will change with every frame. */
  dragTo(to: Point): void {
    if (this.animation?.playState !== 'paused') {
      this.stop();
      // Chromium sorts the page into layers again for each new transform, unless an animation might move the element too.
      this.animation = this.element.animate({ transform: ['none', 'none'] }, { delay: 1, duration: 1 });
      this.animation.pause();
    }
    this.from = this.to = to;
    this.element.style.transform = translation(to);
  }

  stop(): void {
    this.animation?.cancel();
    this.animation = undefined;
  }

  /** Glides from a place, where it is seen `stretch` times as tall as it is. */
  start(from: Point, to: Point, stretch = 1): void {
    const end = translation(to);
    this.from = from;
    this.to = to;
    this.stop();
    this.element.style.transform = end;
    if (same(from, to) && stretch === 1) return;
    this.animation = this.element.animate({ transform: [`${translation(from)} scaleY(${stretch})`, end] }, TIMING);
  }
}
