import { useMemo, useState } from 'preact/hooks';
import { getReplay } from '../../net/rooms';
import type { Replay } from '../../protocol';
import { lengthOf } from '../../race/curves';
import { PlaybackControls } from '../../race/replay/PlaybackControls';
import { usePlayback } from '../../race/replay/playback';
import { raceAddress } from '../../race/results/kept';
import { clockTime } from '../../ui/format';
import { useTitle } from '../../ui/navigate';
import { Pending, Shell } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { useNow } from '../../ui/useNow';
import { Finish } from './Finish';
import { frameMs } from './frame';
import { BigClock, Header } from './Header';
import { Race } from './Race';
import { rewind } from './rewind';
import { Stage } from './Stage';

/** A replay opens at the slowest speed that gets through the race in this time. */
const wantedMs = 150_000;
/** The last move stays in sight for this long, by the race's clock, before the podium. */
const tailMs = 3000;

/** A whole finished race on the stage, all lanes at once. */
export function StageReplay({ code, race }: { code: string; race: number }) {
  useTitle('Replay');
  const loaded = useLoad(() => getReplay(code, race));
  if (loaded.value) return <Player replay={loaded.value} />;
  return (
    <Shell width="narrow">
      <Pending {...loaded} />
    </Shell>
  );
}

function Player({ replay }: { replay: Replay }) {
  const { room } = replay;
  const { frameAt, moments, length } = useMemo(() => {
    const moments = replay.games.flatMap(({ turns }) => turns.map(({ ms }) => ms)).sort((a, b) => a - b);
    return { frameAt: rewind(replay), moments, length: lengthOf(replay) };
  }, [replay]);
  const startSpeed = [1, 2, 4].find((each) => length / each <= wantedMs) ?? 8;
  const playback = usePlayback(length + tailMs, { autoplay: true, startSpeed });
  const at = Math.min(playback.at, length);
  // The boards are chosen afresh after a jump.
  const [take, setTake] = useState(0);
  const seek = (to: number) => {
    setTake(take + 1);
    playback.seek(to);
  };
  const beat = Math.floor(useNow(Date, frameMs) / frameMs);
  const over = playback.at >= playback.length;
  const race = useMemo(
    () => <Race frame={frameAt(playback.at)} take={take} paused={!playback.playing} />,
    [beat, take, over],
  );
  const finish = useMemo(() => <Finish room={room} replay={replay} />, [replay]);
  const controls = (
    <PlaybackControls
      playback={{ ...playback, seek }}
      moments={moments}
      readout={`${clockTime(at)} / ${clockTime(length)}`}
    />
  );
  return (
    <Stage controls={controls}>
      <Header room={room} aside={<a href={raceAddress(room)}>Back to the results</a>}>
        {!over && <BigClock label="Replay" time={clockTime(at)} />}
      </Header>
      {over ? finish : race}
    </Stage>
  );
}
