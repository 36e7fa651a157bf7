import { isFoundation, type Pile, STOCK } from '../rules/pile';
import type { Hand } from './hand';
import { type Box, contains, overlap } from './layout';
import type { Sprite } from './sprite';

/** A second tap this soon and this near is the rest of a double-click. */
const DOUBLE_MS = { mouse: 500, finger: 400 };
const DOUBLE_PX = 16;
/** A press longer than this on a covered card is a hold, and ends with the press. */
const HOLD_MS = 350;

interface Hit {
  readonly pile: Pile;
  readonly sprite?: Sprite | undefined;
  /** The cards from the one that was hit to the top of its pile. */
  readonly count: number;
}

interface Press extends Hit {
  readonly start: PointerEvent;
  readonly wasPeeked: boolean;
  dragging: boolean;
}

const distance = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * Plays by mouse, touch and pen. A press hits the card that belongs at that point, wherever its animation has brought
 * it, so a card in flight never blocks the next move.
 */
export class Pointer {
  /** When set, one tap picks a card up and a second puts it down. */
  twoTaps = false;
  private press: Press | undefined;
  private lastPlayingTap: PointerEvent | undefined;

  constructor(
    private readonly hand: Hand,
    signal: AbortSignal,
  ) {
    const { root } = hand.table;
    root.addEventListener('pointerdown', (event) => this.down(event), { signal });
    root.addEventListener('pointermove', (event) => this.move(event), { signal });
    root.addEventListener('pointerup', (event) => this.up(event), { signal });
    root.addEventListener('pointercancel', (event) => this.cancel(event), { signal });
    root.addEventListener('lostpointercapture', (event) => this.cancel(event), { signal });
    root.addEventListener('mousedown', (event) => this.keepFocusOff(event), { signal });
    root.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  }

  /**
   * Only the keyboard gives a pile the focus. A click clears the focus, so that the next key press goes to the game.
   */
  private keepFocusOff(event: MouseEvent): void {
    if (event.target === this.hand.table.slots.moreButton) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  private setPress(press: Press | undefined): void {
    const { table } = this.hand;
    if (this.press?.sprite) table.mark([this.press.sprite], 'pressed', false);
    this.press = press;
    if (press?.sprite && press.count === 1) table.mark([press.sprite], 'pressed', true);
  }

  private hit(event: PointerEvent): Hit | undefined {
    const { table, peeked } = this.hand;
    const origin = table.root.getBoundingClientRect();
    const [x, y] = [event.clientX - origin.left, event.clientY - origin.top];
    const under = (sprite: Sprite) => sprite.spot !== undefined && contains(sprite.spot, x, y);
    for (const [pile, area] of table.layout?.areas ?? []) {
      if (!contains(area, x, y)) continue;
      const sprites = table.piles.get(pile) ?? [];
      const sprite = peeked && sprites.includes(peeked) && under(peeked) ? peeked : sprites.filter(under).at(-1);
      return { pile, sprite, count: sprite ? sprites.length - sprites.indexOf(sprite) : 1 };
    }
    return undefined;
  }

  private down(event: PointerEvent): void {
    const { hand } = this;
    if (event.button !== 0 || this.press?.dragging || event.target === hand.table.slots.moreButton) return;
    // A card that is waiting to fly home still covers the next one on screen, so a press on it is ignored.
    const leaving = [...hand.table.piles].some(
      ([pile, sprites]) => isFoundation(pile) && sprites.some((each) => each.waiting && each.element === event.target),
    );
    const hit = leaving ? undefined : this.hit(event);
    const wasPeeked = hit?.sprite !== undefined && hit.sprite === hand.peeked;
    hand.peek(undefined);
    this.setPress(undefined);
    if (!hit) hand.letGo();
    else if (hit.pile === STOCK) {
      this.lastPlayingTap = undefined;
      hand.choose(STOCK, 1);
    } else {
      hand.table.root.setPointerCapture(event.pointerId);
      this.setPress({ ...hit, start: event, wasPeeked, dragging: false });
      if (hit.count > 1 && !hand.holding) hand.peek(hit.sprite);
    }
  }

  /** Where a dragged card is, with the pointer at this event's position. */
  private draggedBox(sprite: Sprite | undefined, press: Press, event: PointerEvent): Box | undefined {
    const spot = sprite?.spot;
    const [dx, dy] = [event.clientX - press.start.clientX, event.clientY - press.start.clientY];
    return spot && { ...spot, x: spot.x + dx, y: spot.y + dy };
  }

  private move(event: PointerEvent): void {
    const { press, hand } = this;
    if (press?.start.pointerId !== event.pointerId || !press.sprite) return;
    if (!press.dragging) {
      if (distance(event, press.start) < (event.pointerType === 'mouse' ? 5 : 9)) return;
      if (hand.table.piles.get(press.pile)?.at(-press.count) !== press.sprite) return;
      // An unsteady tap on the target must not become a drag of the target.
      if (this.twoTaps && hand.holding && hand.holding.from !== press.pile) return;
      if (!hand.pickUp(press.pile, press.count)) return;
      press.dragging = true;
      for (const sprite of hand.holding?.cards ?? []) hand.table.take(sprite, 'dragged');
    }
    for (const sprite of hand.holding?.cards ?? []) {
      const box = this.draggedBox(sprite, press, event);
      if (box) sprite.dragTo(box);
    }
  }

  /** The pile that the card covers most. A near miss counts for a legal target that it also covers. */
  private dropTarget(press: Press, card: Box): Pile | undefined {
    const covered = [...(this.hand.table.layout?.areas ?? [])]
      .map(([pile, area]) => ({ pile, share: overlap(area, card) / (card.width * card.height) }))
      .filter(({ pile, share }) => share > 0.12 && pile !== STOCK)
      .sort((a, b) => b.share - a.share)
      .map(({ pile }) => pile);
    const legal = this.hand.targets();
    return covered[0] === press.pile ? press.pile : (covered.find((pile) => legal.includes(pile)) ?? covered[0]);
  }

  private up(event: PointerEvent): void {
    const { press, hand } = this;
    if (press?.start.pointerId !== event.pointerId) return;
    this.setPress(undefined);
    if (!press.dragging) {
      this.tap(press, event);
      return;
    }
    const card = this.draggedBox(press.sprite, press, event);
    const target = card && this.dropTarget(press, card);
    const slipped = target === press.pile && distance(event, press.start) < DOUBLE_PX;
    if (slipped && event.timeStamp - press.start.timeStamp < HOLD_MS) {
      hand.letGo();
      this.tap(press, event);
    } else hand.putDown(target ?? press.pile);
  }

  private tap(press: Press, event: PointerEvent): void {
    const { hand, lastPlayingTap } = this;
    const soon = DOUBLE_MS[event.pointerType === 'mouse' ? 'mouse' : 'finger'];
    const repeat =
      lastPlayingTap &&
      press.start.timeStamp - lastPlayingTap.timeStamp < soon &&
      distance(event, lastPlayingTap) < DOUBLE_PX;
    const held = event.timeStamp - press.start.timeStamp > HOLD_MS;
    const there = press.sprite !== undefined && hand.table.piles.get(press.pile)?.at(-press.count) === press.sprite;
    if (repeat) hand.peek(undefined);
    else if (hand.holding) {
      this.lastPlayingTap = hand.holding.from === press.pile ? undefined : event;
      hand.choose(press.pile, press.count);
    } else if (this.twoTaps && there && press.count <= hand.referee.liftable(press.pile)) {
      hand.choose(press.pile, press.count);
    } else if (press.count > 1) {
      if (held || press.wasPeeked) hand.peek(undefined);
    } else if (there && !isFoundation(press.pile) && hand.playBest(press.pile)) this.lastPlayingTap = event;
  }

  private cancel(event: PointerEvent): void {
    if (this.press?.start.pointerId !== event.pointerId) return;
    if (event.type === 'lostpointercapture' && event.target !== this.hand.table.root) return;
    this.setPress(undefined);
    this.hand.peek(undefined);
    this.hand.letGo();
  }
}
