// The guided game: the end of a game of Forty and Eight, laid out so that each idea comes up in turn.
import { spoken } from '../../rules/card';
import { ends, isTransfer, type Move } from '../../rules/move';
import { isFoundation, pileName, WASTE } from '../../rules/pile';
import { numbered, type Position, topOf } from '../../rules/position';
import type { SetUp } from '../local/game';

const columns = ['KD QC 2S AS', 'KS QH 3S 9S', 'JD JD JC TS', 'QD TH 9H JH', '8S', 'QS 5S 4S 6S', 'KH QH JS', 'KD QD'];

export const SET_UP: SetUp = {
  board: {
    tableau: columns.map((column) => column.split(' ')),
    foundations: ['', 'KS', 'JH', '8H', 'KC', '9C', 'TD', 'TD'],
    waste: ['7S', 'KH', 'KC'],
    stock: 1,
    pass: 1,
  },
  stock: ['TC'],
};

export const TOPICS = [
  'Send cards home',
  'Build down',
  'Not every card should go up',
  'An empty column is precious',
  'The stock and the redeal',
  'Finish it yourself',
] as const;

export interface Step {
  /** Its place in TOPICS. */
  readonly topic: number;
  readonly why: string;
  /** The one move that the step takes. The last step has none, and takes any. */
  readonly move?: Move;
}

const topics: [move: Move, why: string][][] = [
  [
    [
      't1-f',
      'You win by sending every card home, to the eight foundations, which go up in suit from ace to king. Only 30 are left.',
    ],
    ['t1-f', 'The ace is home, so the 2 can follow. Only the uncovered card of a column can move.'],
  ],
  [
    ['t2-t3', 'The 3 of spades is covered. A card may move onto the next higher card of its own suit.'],
    ['t2-f', 'That is building down, and it has freed the 3.'],
  ],
  [
    ['t4-t2', 'The queen of hearts could go home, but wait: no other card would take the jack that covers the 9.'],
    ['t4-f', 'Keeping the queen freed the 9. There are two decks, so each suit has two foundations.'],
    ['t4-f', 'The 10 was under it.'],
    ['t2-f', 'Now the jack has a place at home.'],
    ['t2-f', 'The queen has done her job. Before a card goes up, ask whether another needs to land on it.'],
  ],
  [
    ['t5-t3', 'The 6 of spades covers the 4, and has no 7 to go on. So make room, by emptying a column.'],
    ['t6-t5', 'An empty column takes any card. Spend it on one that will soon leave again.'],
    ['t6-f', 'The 4 is free.'],
    ['t6-f', 'So is the 5.'],
    ['t5-f', 'The 6 follows, and you have your empty column back.'],
  ],
  [
    ['draw', 'The red stock turns one card at a time onto the waste beside it.'],
    ['w-f', 'You may play the top card of the waste.'],
    ['redeal', 'The 7 of spades is buried in the waste. Once in a game, you may go through those cards again.'],
    ['draw', 'They come round in the same order, so the 7 is first.'],
    ['w-f', 'There it is. This pass is the last, so take what you need as it comes.'],
  ],
];

export const STEPS: readonly Step[] = topics.flatMap((steps, topic) =>
  steps.map(([move, why]) => ({ topic, move, why })),
);

/** By now no card covers a lower one and only kings are left to draw, so no move can lose. */
const LAST_STEP: Step = {
  topic: topics.length,
  why: 'Nothing is in the way now. Send home what you can, and draw the last two cards: the rest then go up by themselves.',
};

export const stepAfter = (movesMade: number): Step => STEPS[movesMade] ?? LAST_STEP;

/** Whether some moves are what a step asks for. Either of a suit's foundations will do. */
export function fits({ move }: Step, moves: readonly Move[]): boolean {
  return !move || moves.join().replace(/-f\d+$/, '-f') === move;
}

/** What a step asks for, in words and as keys. */
export function instruction(position: Position, move: Move): { words: string; keys: string[] } {
  if (!isTransfer(move)) {
    return { words: move === 'draw' ? 'Draw a card from the stock.' : 'Press the empty stock to redeal.', keys: ['D'] };
  }
  const [from, to] = ends(numbered(position, move));
  const [moving, onto] = [topOf(position, from), topOf(position, to)];
  const card = `the ${spoken(moving?.name ?? '')} from ${from === WASTE ? 'the waste' : pileName(from)}`;
  const keys = [from, to].map((pile) => (isFoundation(pile) ? 'F' : pile === WASTE ? 'W' : pile.slice(1)));
  if (isFoundation(to)) return { words: `Send ${card} home.`, keys };
  return { words: `Move ${card} ${onto ? `onto the ${spoken(onto.name)}` : 'to the empty column'}.`, keys };
}
