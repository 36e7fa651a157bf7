import { RANKS } from '../rules/card';
import { isColumn, isFoundation, type Pile } from '../rules/pile';
import type { Sprite } from './sprite';

type Piles = ReadonlyMap<Pile, readonly Sprite[]>;

/** The delay before each card of a deal leaves the stock. Cards are dealt row by row. */
export function dealDelays(piles: Piles, pace: number): Map<Sprite, number> {
  const columns = [...piles].filter(([pile]) => isColumn(pile));
  return new Map(
    columns.flatMap(([, cards], i) => cards.map((card, row) => [card, pace * (row * 40 + i * 8)] as const)),
  );
}

/** The delay before each autoplayed card leaves. They follow the player's own card one at a time, lowest rank first. */
export function homeDelays(
  piles: Piles,
  moved: ReadonlySet<Sprite>,
  movedByPlayer: readonly Sprite[],
  pace: number,
): Map<Sprite, number> {
  const rank = (card: Sprite) => RANKS.indexOf(card.name.charAt(0));
  const goingHome = [...piles]
    .flatMap(([pile, cards]) => (isFoundation(pile) ? cards : []))
    .filter((card) => moved.has(card) && !movedByPlayer.includes(card))
    .sort((a, b) => rank(a) - rank(b));
  const first = goingHome.length < moved.size ? 1 : 0;
  const interval = pace * Math.min(90, 1500 / goingHome.length);
  return new Map(goingHome.map((card, i) => [card, (first + i) * interval]));
}
