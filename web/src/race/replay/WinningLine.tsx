import { useMemo, useState } from 'preact/hooks';
import { askReview, askSolution } from '../../net/rooms';
import type { Advice, Layout, Replay, Room } from '../../protocol';
import { replay as boardsOf } from '../../rules/game';
import { asMoves, ends, isTransfer, type Move } from '../../rules/move';
import { isFoundation, pileName } from '../../rules/pile';
import { count } from '../../ui/format';
import { Pending } from '../../ui/Shell';
import { type Loaded, useLoad } from '../../ui/useLoad';
import { BoardTile, cardsHome } from '../BoardTile';
import { PlaybackControls } from './PlaybackControls';
import { PlayerMenu } from './PlayerMenu';
import { countPassed, usePlayback } from './playback';

const moveMs = 600;

/** The moves of a player's head start. */
function openingOf({ room, games }: Replay, player?: string): string[] {
  const started = room.players.some(({ id, startHome }) => id === player && startHome);
  return (started && games.find((game) => game.player === player)?.turns[0]?.moves) || [];
}

/** "Show me a win": the solver's line, from where the racer with the least head start began. */
export function Solution({ replay }: { replay: Replay }) {
  const advice = useLoad(() => askSolution(replay.room.watchCode, replay.room.race));
  const [least] = [...replay.room.players].sort((a, b) => (a.startHome ?? 0) - (b.startHome ?? 0));
  return <Solved advice={advice} replay={replay} opening={openingOf(replay, least?.id)} />;
}

interface SolvedProps extends Pick<WinningLineProps, 'replay'> {
  advice: Loaded<Advice>;
  opening?: readonly string[];
}

/** The search for a win from the deal, and then what it found. An opening that the win begins with is skipped. */
export function Solved({ advice, replay, opening = [] }: SolvedProps) {
  if (!advice.value) return <Pending {...advice} text="Looking for a win…" />;
  if (!advice.value.found) return <p class="notice">No win found in the time allowed. There may still be one.</p>;
  const { moves } = advice.value;
  const given = opening.every((move, i) => move === moves[i]) ? opening.length : 0;
  return <WinningLine replay={replay} played={moves.slice(0, given)} winning={moves.slice(given)} given={given} />;
}

/** The last point of a player's game from which the solver wins, and how. */
export function Review({ replay, you }: { replay: Replay; you?: string }) {
  const { room, games } = replay;
  const [player, setPlayer] = useState((games.find((game) => game.player === you) ?? games[0])?.player ?? '');
  const advice = useLoad(() => askReview(room.watchCode, room.race, player), player);
  const moves = games.find((game) => game.player === player)?.turns.flatMap((turn) => turn.moves) ?? [];
  const given = openingOf(replay, player).length;
  return (
    <>
      <div class="row">
        {games.length > 1 && <PlayerMenu label="Player to review" room={room} value={player} onChange={setPlayer} />}
        {advice.value && <p role="status">{describeReview(advice.value, moves, given)}</p>}
      </div>
      {!advice.value && <Pending {...advice} text="Going through the game…" />}
      {advice.value?.found && (
        <WinningLine
          key={player}
          replay={replay}
          played={moves.slice(0, advice.value.after)}
          winning={advice.value.moves}
          given={given}
        />
      )}
    </>
  );
}

function describeReview({ found, after, moves }: Advice, played: string[], given: number): string {
  if (!found) return 'No win found from any point of this game. There may still be one.';
  if (moves.length === 0) return 'This game was won: there is nothing to mend.';
  const next = asMoves(played)[after];
  if (!next) return 'The game could still be won where it stopped. Press play to see how.';
  const first = given ? 'where the head start ends' : 'at the deal';
  const point = after > given ? `after move ${after - given} of ${played.length - given}` : first;
  return `The last win found is ${point}; the game went on with ${inWords(next)}. Press play to see the win from there.`;
}

function inWords(move: Move): string {
  if (!isTransfer(move)) return move === 'undo' ? 'an undo' : `a ${move}`;
  const [from, to] = ends(move);
  return `a move from ${pileName(from)} to ${isFoundation(to) ? 'a foundation' : pileName(to)}`;
}

interface WinningLineProps {
  replay: { room: Pick<Room, 'rules'>; layout: Layout };
  played: string[];
  winning: string[];
  /** How many of the moves played were a head start, which is not shown. */
  given?: number;
}

/** Plays a win on a board, from where some moves lead. */
export function WinningLine({ replay: { room, layout }, played, winning, given = 0 }: WinningLineProps) {
  const { boards, moments } = useMemo(() => {
    const messages = [...played, ...winning].map((move) => [move]);
    const moments = messages.slice(given).map((_, i) => (i + 1) * moveMs);
    return { boards: boardsOf(room.rules, layout, messages).slice(given), moments };
  }, [played.length, winning.join()]);
  const own = played.length - given;
  const playback = usePlayback(moments.length * moveMs, { start: own * moveMs, autoplay: own === 0 });
  const step = countPassed(moments, playback.at);
  const board = boards[step];
  const solving = step > own || own === 0;
  const caption = (
    <>
      <span class={solving ? 'badge good' : 'badge'}>
        {solving ? `The solver’s win, in ${count(winning.length, 'move')}` : 'As played'}
      </span>
      <b class="numeric">{board && cardsHome(board)} home</b>
    </>
  );
  return (
    <div class="stack">
      <div class="boards">
        <BoardTile board={board} rules={room.rules} label="The winning line" caption={caption} />
      </div>
      <PlaybackControls playback={playback} moments={moments} readout={`Move ${step} of ${moments.length}`} />
    </div>
  );
}
