// Piles are named as the server names them in a move: "t1" is the first column of the tableau.

export const WASTE = 'w';
/** No move names the stock, but the board draws it and takes clicks on it. */
export const STOCK = 'stock';
/** As the target of a move, this stands for the first foundation that takes the card. */
export const ANY_FOUNDATION = 'f';

export type Column = `t${number}`;
export type Foundation = `f${number}` | typeof ANY_FOUNDATION;
export type Pile = Column | Foundation | typeof WASTE | typeof STOCK;

/** The column at an index from 0. */
export const columnAt = (index: number): Column => `t${index + 1}`;
/** The foundation at an index from 0. */
export const foundationAt = (index: number): Foundation => `f${index + 1}`;
/** Which column or foundation this is, from 0. */
export const indexOf = (pile: Column | Foundation): number => Number(pile.slice(1)) - 1;

export const isColumn = (pile: Pile): pile is Column => pile.startsWith('t');
export const isFoundation = (pile: Pile): pile is Foundation => pile.startsWith('f');

/** A pile's name in words: "column 3". */
export function pileName(pile: Pile): string {
  if (pile === WASTE) return 'waste';
  if (pile === STOCK) return 'stock';
  return `${isColumn(pile) ? 'column' : 'foundation'} ${indexOf(pile) + 1}`;
}
