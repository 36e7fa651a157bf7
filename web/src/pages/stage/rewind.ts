import type { Player, Replay, Standing, TimedTurn, Watched } from '../../protocol';
import { lanesOf } from '../../race/lanes';
import { dealtBoard } from '../../rules/deal';
import { advance, type Game, newGame } from '../../rules/game';
import { asMoves } from '../../rules/move';
import { fromBoard, toBoard } from '../../rules/position';
import type { Frame } from './frame';

/** Returns a function that gives a finished race as it stood at any time after its deal. */
export function rewind(replay: Replay): (elapsedMs: number) => Frame {
  const { room, layout, games } = replay;
  const dealt = newGame(fromBoard(dealtBoard(room.rules, layout), layout.stock));
  const racers = room.players.flatMap((player) => {
    const standing = room.standings?.find((each) => each.player === player.id);
    const turns = games.find((game) => game.player === player.id)?.turns ?? [];
    return standing ? [{ player, standing, turns, boardAt: boardsOf(player.id, dealt, turns) }] : [];
  });
  return (elapsedMs) => {
    const field = racers.map((racer) => ({ ...racer, ...progressAt(racer.turns, racer.standing, elapsedMs) }));
    // The final places break a tie of one millisecond, but not that of the deal, where they would give the end away.
    const ranked = [...field].sort(
      (a, b) => b.best - a.best || a.bestMs - b.bestMs || (a.bestMs && a.standing.place - b.standing.place),
    );
    const players = field.map((racer): Player => {
      const { player, standing, turns, played, home, best, bestMs } = racer;
      const done = played === turns.length && standing.outcome !== 'timeout';
      const place = ranked.indexOf(racer) + 1;
      return { ...player, home, best, bestMs, place, online: true, outcome: done ? standing.outcome : undefined };
    });
    const then = { ...room, phase: 'racing' as const, players };
    const boardOf = (id: string) => {
      const racer = field.find(({ player }) => player.id === id);
      return racer?.boardAt(racer.played);
    };
    return { room: then, elapsedMs, lanes: lanesOf(then, elapsedMs), boardOf };
  };
}

function progressAt(turns: readonly TimedTurn[], { startHome = 0 }: Standing, elapsedMs: number) {
  const progress = { played: 0, home: startHome, best: startHome, bestMs: 0 };
  for (const { ms, home } of turns) {
    if (ms > elapsedMs) break;
    progress.played++;
    progress.home = home;
    if (home > progress.best) Object.assign(progress, { best: home, bestMs: ms });
  }
  return progress;
}

/** Gives the board after so many turns. It keeps only the last one asked for, as a hundred whole games would be large. */
function boardsOf(player: string, dealt: Game, turns: readonly TimedTurn[]): (played: number) => Watched {
  let last: { played: number; game: Game; watched: Watched } | undefined;
  return (played) => {
    if (last?.played === played) return last.watched;
    const from = last && last.played < played ? last : { played: 0, game: dealt };
    const game = turns.slice(from.played, played).reduce((game, { moves }) => advance(game, asMoves(moves)), from.game);
    last = { played, game, watched: { player, board: toBoard(game.position) } };
    return last.watched;
  };
}
