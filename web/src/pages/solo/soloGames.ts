import type { LocalGame } from '../../game/local/game';
import { LocalLink } from '../../game/local/link';
import { listGames, readGame } from '../../game/local/store';
import { seatOf } from '../../game/seatOf';
import { asksForEndgame, choicesIn } from '../../game/soloAddress';
import type { RoomConnection } from '../../net/connection';
import { callOnce } from '../../net/http';
import { nextDeal } from '../../net/seeds';
import { reloadIfStale } from '../../net/upgrade';
import { newGameId } from '../../net/uploads';
import type { Rules, Server } from '../../protocol';
import { sameRules } from '../../rules/compare';
import { asMoves } from '../../rules/move';
import { USUAL_VARIANT, variantOf } from '../../rules/variant';
import { isAlmostNeverWon } from '../../rules/winRates';
import { chooseRules, preferences } from '../../ui/preferences';
import { findOpening } from './endgame';
import { noteWin, preferredKind } from './rising';
import { abandonRoom, listedRooms, resumeRoom } from './soloRooms';

export type SoloLink = LocalLink | RoomConnection;

/** How many random deals the solver is asked about, for an endgame that the stock can't give. */
const DEALS_TRIED = 3;

type Given = Pick<LocalGame, 'seed' | 'proven' | 'difficulty'> & { opening?: readonly string[] };

/**
 * A game that is not yet stored, on a deal of the kind that the player prefers unless a seed is given. An endgame that
 * can't be had is an error fit to show, and never a whole deal.
 */
export async function dealGame(rules: Rules, endgame: boolean, given?: Given): Promise<LocalGame> {
  for (let tried = 0; tried < (given ? 1 : DEALS_TRIED); tried++) {
    const deal = given ?? (await nextDeal(rules, preferredKind(), endgame || undefined));
    const { seed, proven, difficulty } = deal;
    const game: LocalGame = { id: newGameId(), seed, rules, proven, difficulty, turns: [], playedMs: 0 };
    if (!endgame) return game;
    if (deal.opening) return { ...game, opening: asMoves(deal.opening) };
    if (!given && !proven && isAlmostNeverWon(variantOf(rules).id)) continue;
    const opening = await findOpening(game);
    if (opening) return { ...game, opening, proven: true };
  }
  throw new Error(`An endgame needs a known win, and none was found for ${given ? 'this deal' : 'these rules'}.`);
}

export function openGame(game: LocalGame): LocalLink {
  const link = new LocalLink(game);
  seatOf(link).on(({ kind }) => kind === 'played' && !link.game.begun && link.change({ begun: true }));
  link.on((event) => event.type === 'room' && event.room.players[0]?.outcome === 'cleared' && noteWin(game));
  return link;
}

/** Reloads a page that an upgrade has outdated, as long as the player has yet to begin its game. */
export async function reloadBefore(link: LocalLink): Promise<void> {
  const server = await callOnce<Server>('GET', '/api/server').catch(() => undefined);
  const { begun, endedAt } = link.game;
  if (server && link.kept.peek() && !begun && !endedAt) reloadIfStale(server.build);
}

export function abandon(link: SoloLink): void {
  if (link instanceof LocalLink) link.abandon();
  else abandonRoom(link);
}

/**
 * The game for an address: the one that this entry of the tab's history showed before, else the unfinished game that
 * the address names, else a new one.
 */
export async function gameFor(url: URL, shownBefore?: string): Promise<LocalGame | RoomConnection> {
  const shown = shownBefore && readGame(shownBefore);
  if (shown) return shown;
  const { seed, rules: named } = choicesIn(url);
  // Asking for a variant by name makes it the preferred one, but following a link to one deal doesn't.
  if (named && !seed) chooseRules(named);
  const rules = named ?? preferences.peek().rules ?? USUAL_VARIANT.rules;
  const endgame = asksForEndgame(url);
  const fits = (game: Pick<LocalGame, 'rules' | 'opening'> & { seed?: string }) =>
    sameRules(game.rules, rules) && (!seed || game.seed === seed) && !!game.opening === endgame;
  const unfinished = listGames().find((game) => !game.endedAt && fits(game));
  if (unfinished) return unfinished;
  const room = listedRooms().find(fits);
  const connection =
    room &&
    (await resumeRoom(room.code).catch((error: unknown) => {
      // Without a signal, someone who asked for no deal in particular gets another. The room stays listed.
      if (seed) throw error;
    }));
  return connection ?? dealGame(rules, endgame, seed ? { seed } : undefined);
}
