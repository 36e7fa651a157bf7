// The solo games that this browser keeps. Each has a key of its own, so two tabs never write over each other's.
import { readStored, storedKeys, writeStored } from '../../net/storage';
import { newGameId, queueUpload } from '../../net/uploads';
import { movesHome } from '../../rules/autoplay';
import { type LocalGame, movesLeft, progressOf, recordOf, startHomeOf } from './game';

const GAME = 'game.';
/** The holder has a key apart from its game, so that a late write of the game by an older tab can't take it back. */
const HOLDER = 'holder.';

export const UNFINISHED_KEPT = 20;
/** Games that have ended are kept for Back and for other tabs to show. Those not begun count among them. */
export const OTHERS_KEPT = 10;

/** The games that the browser wouldn't store. They last as long as the page. */
const unstored = new Map<string, LocalGame>();
let savedAt = 0;

export function readGame(id: string): LocalGame | undefined {
  const [ours, stored] = [unstored.get(id), readStored<LocalGame>(GAME + id)];
  const usable = stored?.id === id && stored.rules && Array.isArray(stored.turns);
  return usable && (stored.savedAt ?? 0) > (ours?.savedAt ?? -1) ? stored : ours;
}

/** Reports whether the game will outlast the page. */
export function writeGame(game: LocalGame): boolean {
  savedAt = Math.max(savedAt + 1, Date.now());
  const stamped = { ...game, savedAt };
  const kept = writeStored(GAME + game.id, stamped);
  if (kept) unstored.delete(game.id);
  else unstored.set(game.id, stamped);
  return kept;
}

function dropGame({ id }: LocalGame): void {
  unstored.delete(id);
  for (const start of [GAME, HOLDER]) writeStored(start + id, undefined);
}

/** Every game but the guided one, the one played last first. */
export function listGames(): LocalGame[] {
  const ids = new Set([...storedKeys(GAME).map((key) => key.slice(GAME.length)), ...unstored.keys()]);
  return [...ids]
    .flatMap((id) => readGame(id) ?? [])
    .filter(({ setUp }) => !setUp)
    .sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
}

export const holderOf = (id: string) => readStored<string>(HOLDER + id);

/** Takes a game from whichever tab has it, and returns the holder that is now stored, if any could be. */
export function takeGame(id: string): string | undefined {
  if (!writeStored(HOLDER + id, newGameId())) writeStored(HOLDER + id, undefined);
  return holderOf(id);
}

/** Ends a game, and if it counts as played, queues it for the server. */
export function finishGame(game: LocalGame, played: boolean): LocalGame {
  const counts = played && !game.carriedOn && !game.setUp;
  const { id, opening = [], turns, playedMs, asked, proven, difficulty } = game;
  const endedAt = Date.now();
  // The queue comes first: if the page dies between the two, the game is sent twice, which changes nothing.
  if (counts) {
    const record = recordOf(game);
    const times = [...opening.map(() => 0), ...turns.flatMap(([ms, ...moves]) => moves.map(() => ms))];
    const startHome = startHomeOf(game);
    queueUpload({
      id,
      record,
      times,
      elapsedMs: playedMs,
      endedAt,
      hints: asked?.length,
      proven,
      difficulty,
      startHome,
    });
  }
  const ended = { ...game, endedAt, counts, paused: undefined, plan: undefined, reasons: undefined };
  writeGame(ended);
  writeStored(HOLDER + id, undefined);
  return ended;
}

/** Ends a game that the player has left. If they had begun it, whatever can go home goes first, and it counts. */
export function abandonGame(game: LocalGame): LocalGame {
  if (!game.begun) return finishGame(game, false);
  const progress = progressOf(game);
  const last = movesHome(progress.game.position).slice(0, movesLeft(game, progress));
  return finishGame(last.length > 0 ? { ...game, turns: [...game.turns, [game.playedMs, ...last]] } : game, true);
}

/** A game that goes on from where an endgame's time ran out. */
export function carriedOn({ endedAt, counts, ...game }: LocalGame): LocalGame {
  return { ...game, id: newGameId(), carriedOn: true };
}

/** Keeps the number of games within bounds. An unfinished one that is pushed out counts as played. */
export function makeRoom(): void {
  const games = listGames();
  const isUnfinished = ({ begun, endedAt }: LocalGame) => begun && !endedAt;
  for (const game of games.filter(isUnfinished).slice(UNFINISHED_KEPT)) abandonGame(game);
  for (const game of games.filter((each) => !isUnfinished(each)).slice(OTHERS_KEPT)) dropGame(game);
}

/** Drops every game, even those that only this page holds. Tests begin afresh with it. */
export function forgetGames(): void {
  for (const game of listGames()) dropGame(game);
}
