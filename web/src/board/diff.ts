import type { Pile } from '../rules/pile';
import type { Scene } from './scene';

interface Named {
  name: string;
}

interface SceneDiff<T> {
  readonly piles: Map<Pile, T[]>;
  /** The piles that lost or gained cards, or in which a face has turned up. */
  readonly changed: Set<Pile>;
  /** Cards that changed piles, the new ones among them. */
  readonly moved: Set<T>;
  /** Cards that came from the stock, and those that went back to it. */
  readonly added: T[];
  readonly removed: T[];
}

/** Works out which card went where from two scenes alone, so that any change of board can be animated. */
export function diffScene<T extends Named>(
  before: ReadonlyMap<Pile, readonly T[]>,
  scene: Scene,
  create: (name: string) => T,
): SceneDiff<T> {
  const piles = new Map<Pile, T[]>();
  const unplaced: T[] = [];
  const changed = new Set<Pile>();
  for (const [pile, cards] of before) {
    const now = scene.piles.get(pile) ?? [];
    const gone = cards.findIndex((card, i) => !now[i] || (card.name !== '' && card.name !== now[i]?.name));
    const kept = cards.slice(0, gone < 0 ? cards.length : gone);
    if (gone >= 0) changed.add(pile);
    piles.set(pile, kept);
    unplaced.push(...cards.slice(kept.length));
  }
  const take = (name: string) => {
    const at = unplaced.findIndex((card) => card.name === name);
    return at < 0 ? undefined : unplaced.splice(at, 1)[0];
  };
  const moved = new Set<T>();
  const added: T[] = [];
  for (const [pile, shown] of scene.piles) {
    const cards = piles.get(pile) ?? [];
    piles.set(pile, cards);
    shown.forEach(({ name }, i) => {
      let card = cards[i];
      if (!card) {
        const known = take(name) ?? take('');
        card = known ?? create(name);
        if (!known) added.push(card);
        cards.push(card);
        moved.add(card);
        changed.add(pile);
      }
      if (card.name !== name) changed.add(pile);
      card.name = name;
    });
  }
  return { piles, changed, moved, added, removed: unplaced };
}
