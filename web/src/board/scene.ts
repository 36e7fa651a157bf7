import type { Board, Rules } from '../protocol';
import { columnAt, foundationAt, type Pile, WASTE } from '../rules/pile';
import { foundationUnder } from '../rules/position';

/** A face-up card. Its name is empty while the face is on its way from the server. */
export interface SceneCard {
  readonly name: string;
  /** Autoplay leaves this card alone, and the board marks it. */
  readonly held?: boolean;
}

/** All that the board draws. */
export interface Scene {
  readonly piles: ReadonlyMap<Pile, readonly SceneCard[]>;
  readonly stock: number;
  readonly pass: number;
  readonly passes: number;
  /** Clicks on the stock that wait their turn. */
  readonly queued: number;
}

/** What decides the size of the cards. */
export type Dimensions = Pick<Rules, 'decks' | 'columns' | 'rows'>;

export function sceneOf(board: Board, rules: Rules): Scene {
  const shown = (names: readonly string[]) => names.map((name) => ({ name }));
  const piles = new Map<Pile, SceneCard[]>([
    ...board.tableau.map((column, i): [Pile, SceneCard[]] => [columnAt(i), shown(column)]),
    [WASTE, shown(board.waste)],
    ...board.foundations.map((top, i): [Pile, SceneCard[]] => [foundationAt(i), shown(foundationUnder(top))]),
  ]);
  return { piles, stock: board.stock, pass: board.pass, passes: rules.passes, queued: 0 };
}
