import { spoken } from '../rules/card';
import { columnAt, foundationAt, type Pile, pileName, STOCK, WASTE } from '../rules/pile';
import type { Hand } from './hand';
import { keyOf } from './keys';

/** Whether a key press belongs to a text field or a dialog rather than to the game. */
export function isForFieldOrDialog(event: KeyboardEvent): boolean {
  const typing = event.target instanceof Element && event.target.closest('input, textarea, select') !== null;
  return typing || event.defaultPrevented || document.querySelector('dialog[open]') !== null;
}

/** Plays by keys, and by the clicks that a screen reader sends to the piles. */
export class Keyboard {
  private pile: Pile = columnAt(0);
  /** How far down the pile the player has read: 1 is the top card. */
  private depth = 1;

  constructor(
    private readonly hand: Hand,
    signal: AbortSignal,
  ) {
    const { root, slots } = hand.table;
    const pileOf = (event: Event) =>
      event.target instanceof HTMLElement ? (event.target.dataset.pile as Pile | undefined) : undefined;
    let lastPointerUp = Number.NEGATIVE_INFINITY;
    root.addEventListener('pointerup', (event) => (lastPointerUp = event.timeStamp), { signal });
    root.addEventListener(
      'click',
      (event) => {
        const pile = pileOf(event);
        if (event.target === slots.moreButton) hand.referee.browseWaste();
        else if (pile && (event.detail === 0 || event.timeStamp - lastPointerUp > 1000)) this.choose(pile);
      },
      { signal },
    );
    root.addEventListener('focusin', (event) => this.setTabStop(pileOf(event) ?? this.pile), { signal });
    document.addEventListener(
      'keydown',
      (event) => {
        if (isForFieldOrDialog(event) || event.ctrlKey || event.metaKey || event.altKey) return;
        if (this.press(event)) event.preventDefault();
      },
      { signal },
    );
  }

  /** The board is one stop for the Tab key: the pile last visited. */
  private setTabStop(pile: Pile): void {
    if (pile !== this.pile) this.depth = 1;
    this.pile = pile;
    for (const [other, element] of this.hand.table.slots.elements) {
      const index = other === pile ? 0 : -1;
      if (element.tabIndex !== index) element.tabIndex = index;
    }
  }

  private focus(pile: Pile): void {
    this.hand.peek(undefined);
    this.hand.table.slots.elements.get(pile)?.focus();
  }

  private choose(pile: Pile): void {
    if (!this.hand.table.slots.elements.has(pile)) return;
    const depth = pile === this.pile && this.hand.peeked ? this.depth : 1;
    this.focus(pile);
    this.hand.choose(pile, depth);
  }

  private step(by: number): void {
    const piles = [...this.hand.table.slots.elements.keys()];
    this.focus(piles.at((piles.indexOf(this.pile) + by) % piles.length) ?? columnAt(0));
  }

  private read(by: number): void {
    const cards = this.hand.table.piles.get(this.pile) ?? [];
    this.depth = Math.max(1, Math.min(cards.length, (this.hand.peeked ? this.depth : 1) + by));
    const sprite = cards.at(-this.depth);
    if (!sprite || this.hand.holding) return;
    this.hand.peek(this.depth > 1 ? sprite : undefined);
    this.hand.referee.announce(`${spoken(sprite.name)}, ${this.depth} of ${cards.length}`);
  }

  private readAll(): void {
    const names = (this.hand.table.piles.get(this.pile) ?? []).map((sprite) => spoken(sprite.name)).reverse();
    this.hand.referee.announce(`${pileName(this.pile)}, from the top: ${names.join(', ') || 'nothing'}.`);
  }

  private sendHome(): void {
    if (this.hand.holding || this.hand.pickUp(this.pile, 1)) this.hand.putDown(foundationAt(0));
  }

  private press(event: KeyboardEvent): boolean {
    const { hand } = this;
    if (event.key === '?') return false;
    // Digits go by their place on the keyboard, since Shift changes what they type.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    if (digit && event.key.length === 1) {
      this.choose(columnAt((Number(digit) || 10) - 1 + (event.shiftKey ? 10 : 0)));
      return true;
    }
    const anywhere: Record<string, () => void> = {
      // A key that is held down must not run through the stock.
      d: () => event.repeat || hand.choose(STOCK, 1),
      w: () => this.choose(WASTE),
      f: () => this.sendHome(),
      c: () => this.readAll(),
      l: () => hand.referee.browseWaste(),
    };
    const onBoard: Record<string, () => void> = {
      arrowleft: () => this.step(-1),
      arrowright: () => this.step(1),
      arrowup: () => this.read(1),
      arrowdown: () => this.read(-1),
      ' ': () => (this.pile === STOCK ? hand.choose(STOCK, 1) : hand.playBest(hand.holding?.from ?? this.pile)),
      escape: () => {
        hand.peek(undefined);
        if (hand.holding) hand.choose(hand.holding.from, 1);
      },
    };
    const key = keyOf(event);
    const atBoard = event.target === document.body || hand.table.root.contains(event.target as Node);
    const action = anywhere[key] ?? (atBoard ? onBoard[key] : undefined);
    action?.();
    return action !== undefined;
  }
}
