import type { Board, Difficulty, HeadStart, Room, Rules } from '../../protocol';
import { deal, dealtBoard, ENDGAME_SECONDS, endgameStart } from '../../rules/deal';
import { advance, type Game, newGame } from '../../rules/game';
import type { Move } from '../../rules/move';
import { fromBoard, home, toBoard } from '../../rules/position';
import { recordText } from '../../rules/record';
import { variantOf } from '../../rules/variant';

/** The most moves in a game, undone ones included. A server takes no longer one unless it is set to. */
export const MAX_MOVES = 20_000;
/** The player's id in the room of a local game, which needs no guest. */
export const YOU = 'you';

/** One message of moves, after the time on the game's clock at which it was made. */
export type TimedTurn = readonly [ms: number, ...moves: Move[]];

/** A position that no seed deals. */
export interface SetUp {
  readonly board: Board;
  /** The face-down cards, first drawn first. */
  readonly stock: string[];
}

/** A solo game that is played in the browser, as it is stored. A field that is added later must be optional. */
export interface LocalGame {
  /** A UUID, by which the server knows a game that is sent twice. */
  readonly id: string;
  readonly seed: string;
  readonly rules: Rules;
  readonly proven?: boolean;
  readonly difficulty?: Difficulty;
  /** The moves that an endgame began with, which bring half the pack home. They are final, and none of its turns. */
  readonly opening?: readonly Move[];
  /** Where the guided game begins, in place of a deal. It is never listed, and never counts. */
  readonly setUp?: SetUp;
  /** Set on a copy of an endgame that ran out of time. It has no limit, and never counts. */
  readonly carriedOn?: boolean;
  readonly turns: readonly TimedTurn[];
  /** The time on the clock. */
  readonly playedMs: number;
  /** Whether the player has made a move of their own, beyond autoplay's. */
  readonly begun?: boolean;
  readonly paused?: boolean;
  /** Each question that the solver has answered, with its position. Each counts as one hint. */
  readonly asked?: readonly string[];
  /** The plan behind the latest hint: the move to make in each position on its way. */
  readonly plan?: Readonly<Record<string, Move>>;
  /** What each of those moves is for. */
  readonly reasons?: Readonly<Record<string, string>>;
  /** When it was last stored, and when it ended, in Unix milliseconds. */
  readonly savedAt?: number;
  readonly endedAt?: number;
  /** Set on a game that has ended and counts as played. */
  readonly counts?: boolean;
}

/** Where a game's turns lead. */
export interface Progress {
  readonly game: Game;
  readonly moves: number;
  /** When the best count of cards home was first reached. */
  readonly bestMs: number;
}

export const goalOf = ({ rules }: LocalGame) => 52 * rules.decks;

export const startHomeOf = ({ rules, opening }: LocalGame) => opening && endgameStart(rules);

/** The time on the clock at which the game ends, if there is one. */
export const limitOf = ({ opening, carriedOn }: LocalGame) =>
  opening && !carriedOn ? ENDGAME_SECONDS * 1000 : undefined;

/** The moves of the game's record. */
export const movesOf = ({ opening = [], turns }: LocalGame): Move[] => [
  ...opening,
  ...turns.flatMap(([, ...moves]) => moves),
];

/** How many more moves the game can take. */
export const movesLeft = ({ opening = [] }: LocalGame, { moves }: Progress) => MAX_MOVES - opening.length - moves;

export const recordOf = (local: LocalGame) => recordText(local.rules, local.seed, movesOf(local));

interface Start {
  readonly board: Board;
  readonly game: Game;
  readonly headStart?: HeadStart;
}

/** The game before its first turn. */
export function startOf({
  rules,
  seed,
  opening,
  setUp,
}: Pick<LocalGame, 'rules' | 'seed' | 'opening' | 'setUp'>): Start {
  if (setUp) {
    const { board, stock } = setUp;
    return { board, game: newGame(fromBoard(board, stock)), headStart: { seen: [], stock } };
  }
  const layout = deal(rules, seed);
  const dealt = dealtBoard(rules, layout);
  const game = newGame(fromBoard(dealt, layout.stock));
  if (!opening) return { board: dealt, game };
  const { position, unseen } = advance(game, opening);
  const seen = layout.stock.slice(0, layout.stock.length - unseen);
  const stock = position.pass > 1 ? position.stock.map(({ name }) => name).reverse() : undefined;
  return { board: toBoard(position), game: newGame(position), headStart: { seen, stock } };
}

export function afterTurn(before: Progress, [ms, ...moves]: TimedTurn): Progress {
  const game = advance(before.game, moves);
  return { game, moves: before.moves + moves.length, bestMs: game.best > before.game.best ? ms : before.bestMs };
}

export function progressOf(local: LocalGame): Progress {
  return local.turns.reduce(afterTurn, { game: startOf(local).game, moves: 0, bestMs: 0 });
}

/** The game as the room with one seat that it stands in for. Its clock starts at 0, and it has no watch code. */
export function roomOf(local: LocalGame, { game, moves, bestMs }: Progress): Room {
  const { id, seed, rules, proven, difficulty, endedAt } = local;
  const [variant, goal] = [variantOf(rules), goalOf(local)];
  const [startHome, limit] = [startHomeOf(local), limitOf(local)];
  const names = { name: 'You', label: 'You', startHome };
  const player = { ...names, id: YOU, home: home(game.position), best: game.best, online: true, wins: 0, points: 0 };
  const room: Room = {
    code: id,
    watchCode: '',
    phase: 'racing',
    race: 1,
    variant: variant.id,
    variantName: variant.name,
    rules,
    settings: {
      preset: 'friendly',
      format: 'clear',
      seats: 1,
      limitSeconds: (limit ?? 0) / 1000,
      countdownSeconds: 0,
      lastCallSeconds: 0,
      proven: !!proven,
      hints: true,
      spectatorChat: false,
      locked: true,
      startHome,
    },
    host: YOU,
    players: [player],
    watchers: [],
    spectators: 0,
    goal,
    dealAt: 0,
    endsAt: limit,
    seed,
    proven,
    difficulty,
    unranked: local.carriedOn,
  };
  if (!endedAt) return room;
  const stopped = local.playedMs === limit ? 'timeout' : 'resigned';
  const end = { outcome: game.best === goal ? 'cleared' : stopped, elapsedMs: bestMs } as const;
  return {
    ...room,
    phase: 'finished',
    endsAt: local.playedMs,
    players: [{ ...player, ...end }],
    standings: [{ ...names, ...end, place: 1, player: YOU, home: game.best, moves, hints: local.asked?.length ?? 0 }],
  };
}
