import { useEffect, useMemo, useState } from 'preact/hooks';
import { adviceFor } from '../../game/commentary';
import { askReview } from '../../net/review';
import { createRoom } from '../../net/rooms';
import type { Advice, Board, Moment, Replay, TimedTurn } from '../../protocol';
import { replay as boardsOf } from '../../rules/game';
import { asMoves } from '../../rules/move';
import { fromBoard } from '../../rules/position';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { Chart } from '../results/Chart';
import { useEnterRoom } from '../useEnterRoom';
import { PlayerMenu } from './PlayerMenu';
import { openingOf, WinningLine } from './WinningLine';
import './review.css';

/** The last point of a player's game from which a win is found: what was played there, what wins, and a second try. */
export function Review({ replay, you }: { replay: Replay; you?: string }) {
  const { room, games } = replay;
  const [player, setPlayer] = useState((games.find((game) => game.player === you) ?? games[0])?.player ?? '');
  const [attempt, setAttempt] = useState(0);
  return (
    <>
      {games.length > 1 && (
        <div class="row">
          <PlayerMenu label="Player to review" room={room} value={player} onChange={setPlayer} />
        </div>
      )}
      <Search key={`${player} ${attempt}`} replay={replay} player={player} again={() => setAttempt(attempt + 1)} />
    </>
  );
}

function Search({ replay, player, again }: { replay: Replay; player: string; again: () => void }) {
  const [lifetime] = useState(() => new AbortController());
  useEffect(() => () => lifetime.abort(), []);
  const { watchCode, race } = replay.room;
  const { value: advice, error } = useLoad(() => askReview(watchCode, race, player, lifetime.signal));
  if (!advice)
    return <Pending error={error} reload={again} text="Going through the game. This can take some seconds…" />;
  if (advice.unfinished) {
    return (
      <div class="notice row spread" role="status">
        The search ran out of time before it found where this game turned.
        <button type="button" class="button small" onClick={again}>
          Search on
        </button>
      </div>
    );
  }
  if (!advice.found) return <p role="status">No win found from any point of this game. There may still be one.</p>;
  return <Finding replay={replay} player={player} advice={advice} />;
}

function Finding({ replay, player, advice }: { replay: Replay; player: string; advice: Advice }) {
  const { room, games, layout } = replay;
  const { after, moment, moves } = advice;
  const [busy, enter] = useEnterRoom();
  const turns = games.find((game) => game.player === player)?.turns ?? [];
  const all = turns.flatMap((turn) => turn.moves);
  const played = all.slice(0, after);
  const given = openingOf(replay, player).length;
  const board = useMemo(() => boardsOf(room.rules, layout, [played]).at(-1), [after]);
  const number = `Move ${after - given + 1}`;
  const playFrom = { code: room.watchCode, race: room.race, player, after };
  return (
    <div class="review">
      <section class="panel stack review-moment" aria-label="The review">
        <div class="stack" role="status">
          {moment && board ? (
            <TheMoment moment={moment} board={board} place={`${number} of ${all.length - given}`} />
          ) : (
            <p>
              {moves.length === 0
                ? 'This game was won: there is nothing to mend.'
                : 'The game could still be won where it stopped. Press play to see how.'}
            </p>
          )}
        </div>
        {moves.length > 0 && (
          <div class="row">
            <button
              type="button"
              class="button primary"
              disabled={busy}
              onClick={() => enter(() => createRoom({ playFrom }))}
            >
              Play from here
            </button>
            <span class="muted small">Alone, and unranked</span>
          </div>
        )}
      </section>
      <WinningLine replay={replay} played={played} winning={moves} given={given} moment={moment} />
      {moment && (
        <section class="panel stack">
          <h2>Cards home over time</h2>
          <Chart replay={replay} you={player} mark={{ ms: timeOf(turns, after), home: moment.home, label: number }} />
        </section>
      )}
    </div>
  );
}

const verdicts = {
  slip: ['A slip', 'The better move could be found: the hard bot wins from here without seeing the stock.'],
  luck: [
    'Bad luck',
    'The solver wins by seeing the stock. The hard bot, which can’t, finds no win from here. Earlier moves may still have made it harder.',
  ],
  deep: ['Hard to find', 'Every card had been seen, but only the solver finds this win. The hard bot misses it too.'],
  unknown: ['The turning point', 'The search could not tell a slip from bad luck here.'],
};

function TheMoment({ moment, board, place }: { moment: Moment; board: Board; place: string }) {
  // With nothing left unseen, luck has no part in it.
  const allSeen = board.pass > 1 || board.stock === 0;
  const [title, verdict] = verdicts[moment.cause === 'luck' && allSeen ? 'deep' : (moment.cause ?? 'unknown')];
  return (
    <>
      <h2>
        {title} <span class="muted small">{place}</span>
      </h2>
      <dl class="review-moves">
        <dt class="played">Played</dt>
        <dd>
          <b>{inWords(board, moment.played)}</b> No win found after that, though there may be one.
        </dd>
        <dt class="better">Better</dt>
        <dd>
          <b>{inWords(board, moment.better)}</b> {moment.reason}
        </dd>
      </dl>
      <p>{verdict}</p>
    </>
  );
}

const inWords = (board: Board, written: string) => adviceFor(fromBoard(board), asMoves([written])[0] ?? 'draw');

/** When the move at an index of a game was made. */
function timeOf(turns: readonly TimedTurn[], index: number): number {
  return turns.flatMap(({ ms, moves }) => moves.map(() => ms))[index] ?? 0;
}
