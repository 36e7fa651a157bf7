import { useMemo, useState } from 'preact/hooks';
import type { Replay } from '../../protocol';
import { replay as boardsOf } from '../../rules/game';
import { Switch } from '../../ui/fields';
import { clockTime } from '../../ui/format';
import { BoardTile } from '../BoardTile';
import { lengthOf } from '../curves';
import { PlaybackControls } from './PlaybackControls';
import { PlayerMenu } from './PlayerMenu';
import { countPassed, usePlayback } from './playback';

/** The race again by its own clock, on one board or two. */
export function ReplayView({ replay, you }: { replay: Replay; you?: string }) {
  const ids = replay.games.map(({ player }) => player);
  const [first, setFirst] = useState(ids.find((id) => id === you) ?? ids[0] ?? '');
  const [second, setSecond] = useState(ids.find((id) => id !== first) ?? '');
  const [paired, setPaired] = useState(ids.length > 1 && innerWidth >= 720);
  const playback = usePlayback(lengthOf(replay));
  const moments = useMemo(() => {
    const shown = replay.games.filter(({ player }) => player === first || (paired && player === second));
    return shown.flatMap(({ turns }) => turns.map(({ ms }) => ms)).sort((a, b) => a - b);
  }, [replay, first, second, paired]);
  return (
    <div class="stack">
      <div class="boards">
        <ReplayBoard label="First board" replay={replay} player={first} at={playback.at} onChange={setFirst} />
        {paired && (
          <ReplayBoard label="Second board" replay={replay} player={second} at={playback.at} onChange={setSecond} />
        )}
      </div>
      <PlaybackControls
        playback={playback}
        moments={moments}
        readout={`${clockTime(playback.at)} / ${clockTime(playback.length)}`}
      />
      {ids.length > 1 && <Switch label="Two boards side by side" on={paired} onChange={setPaired} />}
    </div>
  );
}

interface ReplayBoardProps {
  label: string;
  replay: Replay;
  player: string;
  at: number;
  onChange: (player: string) => void;
}

function ReplayBoard({ label, replay: { room, layout, games }, player, at, onChange }: ReplayBoardProps) {
  const { turns, moments, boards } = useMemo(() => {
    const turns = games.find((game) => game.player === player)?.turns ?? [];
    return {
      turns,
      moments: turns.map(({ ms }) => ms),
      boards: boardsOf(
        room.rules,
        layout,
        turns.map(({ moves }) => moves),
      ),
    };
  }, [games, player]);
  const played = countPassed(moments, at);
  const caption = (
    <>
      <PlayerMenu label={`Player of the ${label.toLowerCase()}`} room={room} value={player} onChange={onChange} />
      <b class="numeric">{turns[played - 1]?.home ?? 0} home</b>
    </>
  );
  return <BoardTile board={boards[played]} rules={room.rules} label={label} caption={caption} />;
}
