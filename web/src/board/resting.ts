import { type Pile, WASTE } from '../rules/pile';
import type { Look } from '../ui/look';
import type { Layout } from './layout';
import { PileCanvases } from './pileCanvases';
import type { Scene } from './scene';
import type { Sprite } from './sprite';

/** This many of the waste's top cards stay off its canvas, because each draw changes which faces they show. */
const LOOSE_WASTE = 2;

/** The index of a pile's first card that stays off the canvas even while it lies still. */
const firstLoose = (pile: Pile, count: number) => (pile === WASTE ? count - LOOSE_WASTE : count);

/** Whether a card has to be an element of its own: it is moving, is marked, or still waits for its face. */
function needsElement(sprite: Sprite, now: number): boolean {
  const marked = sprite.is('held') || sprite.is('chosen') || sprite.is('pressed');
  return !sprite.isIdle || sprite.landsAt > now || marked || sprite.name === '';
}

/** Decides which cards rest on their pile's canvas and which are elements, and redraws the canvases to match. */
export class RestingCards {
  /** The piles in which something has happened since the last time that every card lay still. */
  readonly dirtyPiles = new Set<Pile>();
  private canvases: PileCanvases | undefined;

  constructor(private readonly container: HTMLElement) {}

  /** Starts again with blank canvases. */
  setLayout(layout: Layout, look: Look): void {
    this.canvases?.close();
    this.canvases = new PileCanvases(this.container, layout, look);
  }

  /** Redraws a pile if it is dirty or its held cards have changed, and returns whether it did. */
  update(scene: Scene, pile: Pile, sprites: readonly Sprite[], smoothly: boolean): boolean {
    const loose = firstLoose(pile, sprites.length);
    // A held card deep in the waste goes unmarked, because the mark would keep every card above it off the canvas.
    const held = (i: number) => (pile !== WASTE || i >= loose) && scene.piles.get(pile)?.[i]?.held === true;
    if (!this.dirtyPiles.has(pile) && sprites.every((sprite, i) => sprite.is('held') === held(i))) return false;

    const now = performance.now();
    let resting = true;
    for (const [i, sprite] of sprites.entries()) {
      sprite.mark('held', held(i));
      if (sprite.is('peeked')) continue;
      // Canvases lie under all elements, so a card that covers an element has to be an element too.
      resting &&= i < loose && !needsElement(sprite, now);
      sprite.onCanvas = resting;
    }
    this.canvases?.draw(pile, sprites, smoothly);
    return true;
  }
}
