import { readStored, writeStored } from '../net/storage';
import type { Room, Turn } from '../protocol';

/** One player's game in one race. */
export interface GameId extends Pick<Room, 'code' | 'watchCode' | 'race'> {
  readonly player: string;
}

export const gameId = ({ code, watchCode, race }: Room, player: string): GameId => ({ code, watchCode, race, player });

/** The turns of a game that the server has not acknowledged. They outlast the page, and the race. */
export interface Unsent {
  /** How many turns come before them. */
  readonly after: number;
  readonly turns: Turn[];
  /** The moves of the whole game, these included. An older page didn't store it. */
  readonly moves?: number;
  /** The race is over, and the player has been told that these came too late. */
  readonly told?: boolean;
}

export const movesIn = (turns: readonly Turn[]) => turns.reduce((sum, { moves }) => sum + moves.length, 0);

// A race's permanent page knows only the watch code.
const keyOf = ({ watchCode, race, player }: GameId) => `unsent.${watchCode}.${race}.${player}`;

export function readUnsent(game: GameId): Unsent | undefined {
  // An older page kept one race's turns for each room.
  const olderKey = `unsent.${game.code}`;
  const older = readStored<Unsent & { race: number }>(olderKey);
  if (older?.race === game.race) {
    writeStored(olderKey, undefined);
    writeUnsent(game, older);
  }
  return readStored<Unsent>(keyOf(game));
}

export function writeUnsent(game: GameId, unsent: Unsent | undefined): void {
  writeStored(keyOf(game), unsent);
}

/** How many of a player's turns were still in this browser when their race ended. It is 0 while they play. */
export function lateTurns(room: Room, player: string): number {
  const standing = room.standings?.find((each) => each.player === player);
  const outcome = (standing ?? room.players.find(({ id }) => id === player))?.outcome;
  const game = gameId(room, player);
  const unsent = outcome && readUnsent(game);
  if (!unsent) return 0;
  if (!standing) return outcome === 'cleared' ? 0 : unsent.turns.length;
  // The server may have stored some of them, and only their acks were lost.
  let missing = standing.outcome === 'cleared' ? 0 : (unsent.moves ?? Number.POSITIVE_INFINITY) - standing.moves;
  let late = 0;
  for (const { moves } of [...unsent.turns].reverse()) {
    if (missing > 0) late++;
    missing -= moves.length;
  }
  if (late === 0) writeUnsent(game, undefined);
  return late;
}

/**
 * Hands a finished game's late turns to the game that carries it on. That opens with the same turns as the server
 * had, so its journal sends the rest as it would after a reload, and they are judged like any others.
 */
export function carryOver(from: GameId, to: GameId): void {
  const unsent = readUnsent(from);
  if (unsent) writeUnsent(to, { ...unsent, told: undefined });
}
