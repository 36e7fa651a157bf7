import type { Board, Layout, Rules } from '../protocol';
import { type Card, card } from './card';
import { dealtBoard } from './deal';
import { asMoves, ends, isTransfer, type Move } from './move';
import { isFoundation, type Pile } from './pile';
import { fromBoard, home, numbered, type Position, play, toBoard, topOf, unplay } from './position';

/** What one press of Undo takes back: a move, or all the moves of a run. */
type Step = readonly Move[];

/**
 * A position with its history. All of it follows from the move messages, one
 * message to a step, so a reload restores undo, redo and the held cards.
 */
export interface Game {
  readonly position: Position;
  /** The steps that led to the position, oldest first. */
  readonly steps: readonly Step[];
  /** Steps that Redo can make again, the next one last. */
  readonly undone: readonly Step[];
  /** Ids of cards that came down from a foundation, which autoplay leaves alone. */
  readonly held: ReadonlySet<number>;
  /** How many cards of the stock have never been drawn. Undoing a draw doesn't raise it. */
  readonly unseen: number;
  /** How many of the steps a no-peek race forbids undoing: those up to the latest draw of an unseen card. */
  readonly finalSteps: number;
  /** The most cards ever home. */
  readonly best: number;
}

/** A game that begins at a position: the deal, or where a head start leads. */
export function newGame(position: Position): Game {
  const unseen = position.pass > 1 ? 0 : position.stock.length;
  return { position, steps: [], undone: [], held: new Set(), unseen, finalSteps: 0, best: home(position) };
}

function heldAfter(game: Game, from: Pile, to: Pile): ReadonlySet<number> {
  const moving = topOf(game.position, from);
  if (!moving || (!isFoundation(from) && !isFoundation(to))) return game.held;
  const held = new Set(game.held);
  if (isFoundation(from)) held.add(moving.id);
  else held.delete(moving.id);
  return held;
}

function undoOne(game: Game): Game {
  const step = game.steps.at(-1) ?? [];
  const move = step.at(-1);
  if (!move) return game;
  const [from, to] = isTransfer(move) ? ends(move) : [];
  const held = from && to ? heldAfter(game, to, from) : game.held;
  const steps = [...game.steps.slice(0, -1), ...(step.length > 1 ? [step.slice(0, -1)] : [])];
  return { ...game, position: unplay(game.position, move), held, steps };
}

function restart(game: Game): Game {
  const position = game.steps.flat().reduceRight(unplay, game.position);
  return { ...newGame(position), unseen: game.unseen, best: game.best };
}

function playOne(game: Game, move: Move, joinsStep: boolean): Game {
  const exact = numbered(game.position, move);
  const position = play(game.position, exact);
  const steps = joinsStep
    ? [...game.steps.slice(0, -1), [...(game.steps.at(-1) ?? []), exact]]
    : [...game.steps, [exact]];
  const firstDraw = position.pass === 1 && position.stock.length < game.unseen;
  return {
    ...game,
    position,
    steps,
    held: isTransfer(exact) ? heldAfter(game, ...ends(exact)) : game.held,
    unseen: firstDraw ? position.stock.length : game.unseen,
    finalSteps: firstDraw ? steps.length : game.finalSteps,
    best: Math.max(game.best, home(position)),
  };
}

/** Gives a card its face, wherever in the stock or the waste it lies by now. */
export function reveal(game: Game, id: number, name: string): Game {
  const show = (cards: readonly Card[]) => cards.map((each) => (each.id === id ? card(id, name) : each));
  const { position } = game;
  return { ...game, position: { ...position, stock: show(position.stock), waste: show(position.waste) } };
}

/** Applies one legal move message. `drawn` has a face for each of its draws, where they are known. */
export function advance(before: Game, moves: readonly Move[], drawn: readonly string[] = []): Game {
  let game = before;
  let draws = 0;
  let joinsStep = false;
  for (const move of moves) {
    if (move === 'undo') game = undoOne(game);
    else if (move === 'restart') game = restart(game);
    else game = playOne(game, move, joinsStep);
    joinsStep = move !== 'undo' && move !== 'restart';
    const face = move === 'draw' && drawn[draws++];
    const turned = game.position.waste.at(-1);
    if (face && turned) game = reveal(game, turned.id, face);
  }
  const last = before.steps.at(-1);
  if (last?.length === moves.length && moves.every((move) => move === 'undo')) {
    return { ...game, undone: [...before.undone, last] };
  }
  const redone = before.undone.at(-1)?.join() === moves.join();
  return { ...game, undone: redone ? before.undone.slice(0, -1) : [] };
}

/** The board as dealt, and then after each message of a recorded game. */
export function replay(rules: Rules, layout: Layout, messages: readonly (readonly string[])[]): Board[] {
  let game = newGame(fromBoard(dealtBoard(rules, layout), layout.stock));
  const boards = [toBoard(game.position)];
  for (const moves of messages) {
    game = advance(game, asMoves(moves));
    boards.push(toBoard(game.position));
  }
  return boards;
}
