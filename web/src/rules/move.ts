import { isFoundation, type Pile, STOCK } from './pile';

/** One card going from pile to pile: "t1-f2". */
export type Transfer = `${Pile}-${Pile}`;
/** What a click on the stock does. */
export type StockMove = 'draw' | 'redeal';
/** A move, written as it is in messages and records. */
export type Move = Transfer | StockMove | 'undo' | 'restart';

/** Gives their type to moves that the server sent or that this page stored. Both are trusted, so nothing is checked. */
export const asMoves = (written: readonly string[]) => written as readonly Move[];

export const transfer = (from: Pile, to: Pile): Transfer => `${from}-${to}`;

export const isTransfer = (move: Move): move is Transfer => move.includes('-');

export const ends = (move: Transfer) => move.split('-') as [from: Pile, to: Pile];

/** The piles that a player touches to make a move. */
export const pilesOf = (move: Move): [Pile] | [from: Pile, to: Pile] => (isTransfer(move) ? ends(move) : [STOCK]);

/** Whether a move sends a card to a foundation. */
export const goesHome = (move: Move): boolean => isTransfer(move) && isFoundation(ends(move)[1]);
