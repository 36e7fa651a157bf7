import { useRef, useState } from 'preact/hooks';
import type { Player, Room, Watched } from '../../protocol';
import { BoardTile } from '../../race/BoardTile';
import { describeOutcome } from '../../race/endings';
import { HeadStartBadge } from '../../race/HeadStartBadge';
import { waitsFor } from '../../race/held';
import { isScoreless, lanesOf } from '../../race/lanes';
import { colourOf, nameOf, Racer } from '../../race/Racer';
import { ordinal } from '../../ui/format';
import { useBoardOrder, useSlide } from './useBoardOrder';

const boardsPerPage = 12;
/** Held boards are much alike, so only the leaders' show until the reader asks for all. */
const fewBoards = 2;

interface Props {
  room: Room;
  boards: Record<string, Watched>;
  /** The one board to show. */
  enlarged?: string;
  pins: string[];
  few: boolean;
  onEnlarge: (player: string) => void;
  onPin: (player: string) => void;
}

/** The boards of a running race: the pinned ones side by side, and then the rest by place. */
export function WatchedBoards({ room, boards, enlarged, pins, few, onEnlarge, onPin }: Props) {
  const area = useRef<HTMLDivElement>(null);
  const grid = useRef<HTMLDivElement>(null);
  const byPlace = lanesOf(room).flatMap(({ id, ghost }) => (ghost ? [] : id));
  const rest = useBoardOrder(byPlace, area).filter((id) => !pins.includes(id));
  const [wantedPage, setPage] = useState(0);
  const [wantsAll, setWantsAll] = useState(false);
  const pages = Math.ceil(rest.length / boardsPerPage);
  const page = Math.max(0, Math.min(wantedPage, pages - 1));
  const cut = few && !wantsAll;
  const unpinned = cut
    ? rest.slice(0, fewBoards - pins.length)
    : rest.slice(page * boardsPerPage, (page + 1) * boardsPerPage);
  const shown = enlarged ? [enlarged] : [...pins, ...unpinned];
  useSlide(grid, shown.join());
  return (
    <div class="stack" ref={area}>
      <div class="watched-boards" ref={grid} data-pair={(pins.length === 2 || shown.length === 2) && !enlarged}>
        {shown.flatMap((id) => {
          const player = room.players.find((each) => each.id === id);
          if (!player) return [];
          const name = `${nameOf(player)}’s board`;
          return (
            <BoardTile
              key={id}
              board={boards[id]?.board}
              rules={room.rules}
              label={name}
              caption={<Caption room={room} player={player} />}
              waitsFor={waitsFor(room, boards[id])}
            >
              {shown.length > 1 && (
                <button type="button" class="enlarge" aria-label={`Enlarge ${name}`} onClick={() => onEnlarge(id)} />
              )}
              {byPlace.length > 1 && (
                <button
                  type="button"
                  class="pin"
                  aria-label={`Pin ${name}`}
                  title={pins.includes(id) ? 'Unpin' : 'Pin, to keep two boards side by side'}
                  aria-pressed={pins.includes(id)}
                  onClick={() => onPin(id)}
                >
                  <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
                    <path d="M8 3h8l-1 7 4 5H5l4-5zM12 15v7" />
                  </svg>
                </button>
              )}
            </BoardTile>
          );
        })}
      </div>
      {!enlarged && (
        <div class="row">
          {few && byPlace.length > fewBoards && (
            <button type="button" class="button small" onClick={() => setWantsAll(!wantsAll)}>
              {wantsAll ? 'Show fewer boards' : `Show all ${byPlace.length} boards`}
            </button>
          )}
          {!cut && pages > 1 && (
            <nav class="row" aria-label="Pages of boards">
              {Array.from({ length: pages }, (_, i) => (
                <button key={i} type="button" class="button small" aria-pressed={i === page} onClick={() => setPage(i)}>
                  {i * boardsPerPage + 1}–{Math.min(rest.length, (i + 1) * boardsPerPage)}
                </button>
              ))}
            </nav>
          )}
        </div>
      )}
    </div>
  );
}

function Caption({ room, player }: { room: Room; player: Player }) {
  const placed = player.place && room.players.length > 1 && !isScoreless(room.players);
  return (
    <>
      <span class="board-place numeric">{placed ? ordinal(player.place ?? 0) : '–'}</span>
      <Racer label={player.label} bot={player.bot} program={player.program} colour={colourOf(room, player.id)} />
      <HeadStartBadge room={room} startHome={player.startHome} />
      {player.outcome && <span class="badge">{describeOutcome(player, room)}</span>}
      <b class="numeric">{player.home} home</b>
    </>
  );
}
