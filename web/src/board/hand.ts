import { spoken } from '../rules/card';
import { type Pile, pileName, STOCK } from '../rules/pile';
import { Highlights } from './highlights';
import type { Sprite } from './sprite';
import type { Table } from './table';

/** The board's questions about the rules, and the moves that it asks for. */
export interface Referee {
  /** How many cards may be picked up from a pile. */
  liftable(from: Pile): number;
  targets(from: Pile, count: number): Pile[];
  /** Makes the move, or tells the player why not. */
  move(from: Pile, count: number, to: Pile): boolean;
  /** How many cards a move takes when the player named only its two piles. */
  countFor(from: Pile, to: Pile): number;
  /** Plays a pile's top card where it does most good, if it can go anywhere. */
  playBest(from: Pile): boolean;
  turnStock(): void;
  browseWaste(): void;
  announce(text: string): void;
}

/** What the player has picked up or is looking at, whether by pointer or by key. */
export class Hand {
  holding: { readonly from: Pile; readonly cards: readonly Sprite[] } | undefined;
  peeked: Sprite | undefined;
  /** The cached answer of `targets`. */
  private legal: Pile[] | undefined;
  private readonly highlights: Highlights;

  constructor(
    readonly table: Table,
    readonly referee: Referee,
  ) {
    this.highlights = new Highlights(table);
    table.onChange = () => this.refresh();
  }

  /** An automatic move or a queued draw can change the table under the player's hand. */
  private refresh(): void {
    this.legal = undefined;
    this.peek(undefined);
    const { holding } = this;
    const top = holding && this.table.piles.get(holding.from)?.at(-1);
    if (holding && top === holding.cards.at(-1)) this.highlights.show(() => this.targets(), 'target');
    else this.letGo();
  }

  targets(): Pile[] {
    this.legal ??= this.holding && this.referee.targets(this.holding.from, this.holding.cards.length);
    return this.legal ?? [];
  }

  hint(piles: readonly Pile[]): void {
    this.highlights.show(() => piles, 'hint');
  }

  peek(sprite: Sprite | undefined): void {
    if (this.peeked) this.table.putBack(this.peeked);
    this.peeked = sprite;
    if (sprite) this.table.take(sprite, 'peeked');
  }

  pickUp(from: Pile, count: number): boolean {
    this.letGo();
    if (count > this.referee.liftable(from)) return false;
    this.peek(undefined);
    this.holding = { from, cards: this.table.piles.get(from)?.slice(-count) ?? [] };
    this.table.mark(this.holding.cards, 'chosen', true);
    this.highlights.show(() => this.targets(), 'target');
    return true;
  }

  letGo(): void {
    const cards = this.holding?.cards ?? [];
    this.table.mark(cards, 'chosen', false);
    for (const sprite of cards) this.table.putBack(sprite);
    this.holding = this.legal = undefined;
    this.highlights.show(() => [], 'target');
  }

  putDown(to: Pile, count = this.holding?.cards.length ?? 0): void {
    const { holding } = this;
    if (!holding) return;
    this.table.movedByPlayer = holding.cards;
    if (to !== holding.from) this.referee.move(holding.from, count, to);
    this.letGo();
  }

  playBest(from: Pile): boolean {
    this.letGo();
    const top = this.table.piles.get(from)?.at(-1);
    if (!top) return false;
    this.table.movedByPlayer = [top];
    if (this.referee.playBest(from)) return true;
    this.table.shake(top);
    return false;
  }

  /** One half of a move in two steps: picks up `count` cards of a pile, or puts down on it what is held. */
  choose(pile: Pile, count: number): void {
    const { holding, referee } = this;
    if (pile === STOCK) {
      this.letGo();
      referee.turnStock();
    } else if (holding?.from === pile) {
      this.letGo();
      referee.announce('Put back.');
    } else if (holding) {
      this.putDown(pile, holding.cards.length > 1 ? holding.cards.length : referee.countFor(holding.from, pile));
    } else if (this.pickUp(pile, count)) {
      const base = spoken(this.table.piles.get(pile)?.at(-count)?.name ?? '');
      const places = this.targets().map(pileName).join(', ');
      const what = count > 1 ? `${count} cards from the ${base}` : `the ${base}`;
      referee.announce(`Picked up ${what}. ${places ? `Can go to ${places}.` : 'Can go nowhere.'}`);
    } else {
      referee.announce(`Nothing there can be picked up.`);
    }
  }
}
