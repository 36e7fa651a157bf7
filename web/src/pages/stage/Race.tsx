import { useMemo } from 'preact/hooks';
import { BoardTile } from '../../race/BoardTile';
import { describeGoal } from '../../race/describe';
import { Feed, useMoments } from '../../race/Feed';
import { waitsFor } from '../../race/held';
import { colourOf, nameOf, Racer } from '../../race/Racer';
import { useMedia } from '../../ui/useMedia';
import { Director, titleOf } from './director';
import { type Frame, largeField } from './frame';
import { Track } from './Track';
import './race.css';

/** The more lanes there are, the more of the width the track takes. */
const fieldOf = (lanes: number) =>
  lanes <= 3 ? 'duel' : lanes <= 18 ? 'small' : lanes <= largeField ? 'medium' : 'large';

/** A racer is on a run for this long after a burst of cards. */
const runMs = 15_000;

interface Props {
  frame: Frame;
  /** A new take chooses its boards at once, as after a jump in a replay. */
  take?: number;
  paused?: boolean;
}

/** A running race: the track, the boards that matter now, and the feed. */
export function Race({ frame, take, paused }: Props) {
  const { room, lanes, boardOf, elapsedMs } = frame;
  const director = useMemo(() => new Director(), [take]);
  const field = fieldOf(lanes.length);
  const slots = useMedia('(max-aspect-ratio: 1/1)') || field === 'large' ? 1 : 2;
  // Working out every board at each step of a drag through a replay would make it stutter.
  const boards = paused ? [] : lanes.flatMap(({ id }) => boardOf?.(id) ?? []);
  const moments = useMoments(room, Object.fromEntries(boards.map((each) => [each.player, each])), elapsedMs);
  const run = moments.find(({ kind, atMs }) => kind === 'burst' && elapsedMs - atMs < runMs);
  const shot = boardOf && director.choose(frame, performance.now(), slots, run?.players[0]);
  const players = shot?.players ?? [];
  return (
    <div class="stage-race" data-field={field} data-boards={players.length}>
      <Track frame={frame} lit={lanes.length > 3 ? players : []} />
      {shot && (
        <section class="stage-shot">
          <h2>{titleOf(shot, frame)}</h2>
          {players.map((id) => (
            <Board key={id} frame={frame} player={id} />
          ))}
        </section>
      )}
      <div class="stage-feed">
        {moments.length ? <Feed room={room} moments={moments} most={3} /> : <p>{describeGoal(room)}</p>}
      </div>
    </div>
  );
}

function Board({ frame: { room, lanes, boardOf }, player }: { frame: Frame; player: string }) {
  const lane = lanes.find(({ id }) => id === player);
  const watched = boardOf?.(player);
  if (!lane) return null;
  const caption = (
    <>
      <Racer label={nameOf(lane)} colour={colourOf(room, player)} />
      <b class="numeric">{lane.home} home</b>
    </>
  );
  return (
    <BoardTile
      board={watched?.board}
      rules={room.rules}
      label={`${nameOf(lane)}’s board`}
      caption={caption}
      waitsFor={waitsFor(room, watched)}
    />
  );
}
