export interface Point {
  readonly x: number;
  readonly y: number;
}

export const GLIDE_MS = 200;
const TIMING = { duration: GLIDE_MS, easing: 'cubic-bezier(0.2, 0.8, 0.3, 1)' };

const ORIGIN: Point = { x: 0, y: 0 };
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const same = (a: Point, b: Point) => a.x === b.x && a.y === b.y;

/** A translation by whole device pixels, because a card that comes to rest between two pixels is blurred. */
function translation({ x, y }: Point): string {
  const scale = devicePixelRatio;
  return `translate(${Math.round(x * scale) / scale}px,${Math.round(y * scale) / scale}px)`;
}

/**
 * Animates an element from place to place within its parent. It remembers where each glide starts, whereas a CSS
 * transition would make the browser recalculate the page's styles to find out.
 */
export class Glider {
  /** Where the element lies, or is on its way to. */
  to = ORIGIN;
  private from = ORIGIN;
  private animation: Animation | undefined;

  constructor(private readonly element: HTMLElement) {
    element.style.transform = translation(ORIGIN);
  }

  /** Where the element is on the screen at this moment. */
  get current(): Point {
    const { from, to } = this;
    const progress = this.animation?.effect?.getComputedTiming().progress ?? 1;
    return { x: from.x + (to.x - from.x) * progress, y: from.y + (to.y - from.y) * progress };
  }

  move(to: Point, smoothly: boolean): void {
    if (!same(to, this.to)) this.start(smoothly ? this.current : to, to);
  }

  /** Moves without animation, to a place that will change with every frame. */
  dragTo(to: Point): void {
    if (this.animation?.playState !== 'paused') {
      this.stop();
      // Chromium rebuilds the page's layers for each new transform, unless the element has a transform animation.
      // This paused one is there only to prevent that.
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

  /** Glides between two places, starting `stretch` times as tall as the element really is. */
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
