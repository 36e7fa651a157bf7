import { useMemo, useState } from 'preact/hooks';
import type { Table } from '../../board/table';
import { askSolution } from '../../net/rooms';
import type { Advice, Layout, Moment, Replay, Room } from '../../protocol';
import { replay as boardsOf } from '../../rules/game';
import { count } from '../../ui/format';
import { Pending } from '../../ui/Shell';
import { type Loaded, useLoad } from '../../ui/useLoad';
import { BoardTile, cardsHome } from '../BoardTile';
import { useMoveMarks } from './MoveMarks';
import { PlaybackControls } from './PlaybackControls';
import { countPassed, usePlayback } from './playback';

const moveMs = 600;

/** The moves of a player's head start. */
export function openingOf({ room, games }: Replay, player?: string): string[] {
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

interface WinningLineProps {
  replay: { room: Pick<Room, 'rules'>; layout: Layout };
  played: string[];
  winning: string[];
  /** How many of the moves played were a head start, which is not shown. */
  given?: number;
  /** The two moves to mark on the board where the win begins. */
  moment?: Moment;
}

/** Plays a win on a board, from where some moves lead. */
export function WinningLine({ replay: { room, layout }, played, winning, given = 0, moment }: WinningLineProps) {
  const { boards, moments } = useMemo(() => {
    const messages = [...played, ...winning].map((move) => [move]);
    const moments = messages.slice(given).map((_, i) => (i + 1) * moveMs);
    return { boards: boardsOf(room.rules, layout, messages).slice(given), moments };
  }, [played.length, winning.join()]);
  const own = played.length - given;
  const playback = usePlayback(moments.length * moveMs, { start: own * moveMs, autoplay: own === 0 && !moment });
  const step = countPassed(moments, playback.at);
  const board = boards[step];
  const solving = step > own || (own === 0 && !moment);
  const [table, setTable] = useState<Table>();
  useMoveMarks(table, board, step === own ? moment : undefined);
  const whose = moment?.cause === 'slip' ? 'hard bot' : 'solver';
  const caption = (
    <>
      <span class={solving ? 'badge good' : 'badge'}>
        {solving ? `The ${whose}’s win, in ${count(winning.length, 'move')}` : 'As played'}
      </span>
      <b class="numeric">{board && cardsHome(board)} home</b>
    </>
  );
  return (
    <div class="stack">
      <div class="boards">
        <BoardTile board={board} rules={room.rules} label="The winning line" caption={caption} onTable={setTable} />
      </div>
      <PlaybackControls playback={playback} moments={moments} readout={`Move ${step} of ${moments.length}`} />
    </div>
  );
}
