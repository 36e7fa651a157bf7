import { useEffect, useState } from 'preact/hooks';
import type { Player, Room, Watched } from '../../protocol';
import { BoardTile } from '../../race/BoardTile';
import { LastCall, RaceClock } from '../../race/clocks';
import { DealLabels } from '../../race/DealLabels';
import { describeGoal, nameOfRace } from '../../race/describe';
import { describeOutcome, explain } from '../../race/endings';
import { HeadStartBadge } from '../../race/HeadStartBadge';
import { Lead } from '../../race/Lead';
import { colourOf, nameOf, Racer } from '../../race/Racer';
import { RaceTrack } from '../../race/RaceTrack';
import { useLanes } from '../../race/useLanes';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { Chat } from './Chat';
import type { RoomContext } from './context';
import { Audience } from './RaceAside';
import { RaceControls } from './RaceControls';
import { useBoards } from './useBoards';
import './spectate.css';

const boardsPerPage = 12;
/** A new leader must hold the lead this long to be followed, so that a close race doesn't flicker. */
const settleMs = 1200;

/** A running race for those who don't play in it, or no longer do. */
export function Spectate({ context }: { context: RoomContext }) {
  const { room, connection, you } = context;
  const lanes = useLanes(room, connection);
  /** 'all', 'leader' or a player's id. */
  const [view, setView] = useState('all');
  const leader = useDebounced((lanes.find(({ ghost, outcome }) => !ghost && !outcome) ?? lanes[0])?.id);
  const enlarged = room.players.find(({ id }) => id === (view === 'leader' ? leader : view));
  return (
    <div class={enlarged ? 'spectate' : 'spectate overview'}>
      <div class="stack spectate-head">
        <div class="row spread">
          <div>
            <h1>{room.variantName}</h1>
            <p class="muted small">
              <RaceClock clock={connection} room={room} /> · {describeGoal(room)}
            </p>
          </div>
          <div class="row">
            <button type="button" class="button small" aria-pressed={view === 'all'} onClick={() => setView('all')}>
              All boards
            </button>
            <button
              type="button"
              class="button small"
              aria-pressed={view === 'leader'}
              onClick={() => setView('leader')}
            >
              <Icon name="crown" /> Follow the leader
            </button>
          </div>
        </div>
        <OwnStatus context={context} />
        <LastCall clock={connection} room={room} />
      </div>
      <div class="stack spectate-boards">
        {room.sealedUntil || room.challenge ? (
          <p class="notice">
            This deal is secret, so its boards stay hidden until {room.challenge ? 'the challenge' : 'its day'} closes.
          </p>
        ) : (
          <Boards context={context} enlarged={enlarged} onPick={setView} />
        )}
      </div>
      <div class="spectate-side">
        <section class="panel stack spectate-track">
          <div class="row spread">
            <h2>{nameOfRace(room)}</h2>
            <Audience spectators={room.spectators} />
          </div>
          <Lead lanes={lanes} you={you} />
          <RaceTrack room={room} lanes={lanes} you={you} most={10} onPick={setView} />
          <DealLabels room={room} />
          <RaceControls context={context} />
        </section>
        <div class="panel">
          <Chat context={context} />
        </div>
      </div>
    </div>
  );
}

function useDebounced<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), settleMs);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

function OwnStatus({ context: { racer, member, room } }: { context: RoomContext }) {
  if (!member) return null;
  const playing = room.players.filter(({ outcome }) => !outcome).length;
  const sittingOut =
    member.waiting && room.race !== room.night?.rounds
      ? `This ${room.night ? 'round' : 'race'} began without you. You play in the next one.`
      : 'You are watching this race.';
  return (
    <p class="notice" role="status">
      {explain(racer?.reason)}{' '}
      {racer ? `You finished with ${count(racer.best, 'card')} home. ${playing} still playing.` : sittingOut}
    </p>
  );
}

function Boards({
  context,
  enlarged,
  onPick,
}: {
  context: RoomContext;
  enlarged?: Player;
  onPick: (player: string) => void;
}) {
  const { room } = context;
  const boards = useBoards(context.connection, enlarged?.id);
  const [page, setPage] = useState(0);
  const pages = Math.ceil(room.players.length / boardsPerPage);
  const shown = enlarged ? [enlarged] : room.players.slice(page * boardsPerPage, (page + 1) * boardsPerPage);
  return (
    <>
      {room.settings.preset === 'strict' && (
        <p class="muted small">
          A held board waits at its last position before a card that some racer has not drawn yet, so that watching
          gives nothing away. The counts are live.
        </p>
      )}
      <div class="boards">
        {shown.map((player) => (
          <BoardTile
            key={player.id}
            board={boards[player.id]?.board}
            rules={room.rules}
            label={`${nameOf(player)}’s board`}
            caption={<Caption room={room} player={player} watched={boards[player.id]} />}
          >
            {shown.length > 1 && (
              <button
                type="button"
                class="enlarge"
                aria-label={`Enlarge ${nameOf(player)}’s board`}
                onClick={() => onPick(player.id)}
              />
            )}
          </BoardTile>
        ))}
      </div>
      {!enlarged && pages > 1 && (
        <nav class="row" aria-label="Pages of boards">
          {Array.from({ length: pages }, (_, i) => (
            <button key={i} type="button" class="button small" aria-pressed={i === page} onClick={() => setPage(i)}>
              {i * boardsPerPage + 1}–{Math.min(room.players.length, (i + 1) * boardsPerPage)}
            </button>
          ))}
        </nav>
      )}
    </>
  );
}

function Caption({ room, player, watched }: { room: Room; player: Player; watched?: Watched }) {
  return (
    <>
      <Racer label={player.label} bot={player.bot} program={player.program} colour={colourOf(room, player.id)} />
      <HeadStartBadge room={room} startHome={player.startHome} />
      {watched?.held && <span class="badge warning">Held</span>}
      {player.outcome && <span class="badge">{describeOutcome(player, room)}</span>}
      <b class="numeric">{player.home} home</b>
    </>
  );
}
