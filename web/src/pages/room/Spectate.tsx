import { useEffect, useState } from 'preact/hooks';
import type { Room, Watched } from '../../protocol';
import { LastCall, RaceClock } from '../../race/clocks';
import { DealLabels } from '../../race/DealLabels';
import { describeGoal, nameOfRace } from '../../race/describe';
import { explain } from '../../race/endings';
import { Feed, useMoments } from '../../race/Feed';
import { waitsFor } from '../../race/held';
import { Lead } from '../../race/Lead';
import { RaceTrack } from '../../race/RaceTrack';
import { useLanes } from '../../race/useLanes';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { storedSignal } from '../../ui/storedSignal';
import { useNow } from '../../ui/useNow';
import { togglePin } from './boardOrder';
import { Chat } from './Chat';
import type { RoomContext } from './context';
import { Audience } from './RaceAside';
import { RaceControls } from './RaceControls';
import { StageLink } from './StageLink';
import { useBoards } from './useBoards';
import { WatchedBoards } from './WatchedBoards';
import './spectate.css';

/** A new leader must hold the lead this long to be followed, so that a close race doesn't flicker. */
const settleMs = 1200;

/** The room's watch code and then the pinned players, so that pins last through a reload and a rematch. */
const pinned = storedSignal<string>('pins', '');

/** A running race for those who don't play in it, or no longer do. */
export function Spectate({ context }: { context: RoomContext }) {
  const { room, connection, you } = context;
  const lanes = useLanes(room, connection);
  /** 'all', 'leader' or a player's id. */
  const [view, setView] = useState('all');
  const leader = useDebounced((lanes.find(({ ghost, outcome }) => !ghost && !outcome) ?? lanes[0])?.id);
  const enlarged = room.players.find(({ id }) => id === (view === 'leader' ? leader : view))?.id;
  const sealed = !!(room.sealedUntil || room.challenge);
  const boards = useBoards(connection, sealed ? {} : enlarged ? { player: enlarged } : { all: true });
  const moments = useMoments(room, boards, useNow(connection, 1000) - (room.dealAt ?? 0));
  const pins = pinsIn(room, pinned.value);
  const pin = (player: string) => {
    const players = togglePin(pins, player);
    pinned.value = [room.watchCode, ...players].join(' ');
    setView('all');
    if (players.length === 2) scrollTo(0, 0);
  };
  // This goes by the setting and not by each board, or the page would rearrange itself at every draw.
  const held =
    room.settings.boards === 'fair' &&
    room.players.length > 1 &&
    room.players.some(({ bot, outcome }) => !bot && !outcome);
  const chosen = enlarged !== undefined || pins.length === 2;
  const layout = chosen ? 'boards-first' : held || sealed ? 'track-first' : 'overview';
  return (
    <div class={`spectate ${layout}`}>
      <div class="stack spectate-head">
        <div class="row spread">
          <div class="spectate-title">
            <RaceClock clock={connection} room={room} />
            <div>
              <h1>{room.variantName}</h1>
              <p class="muted small">{describeGoal(room)}</p>
            </div>
          </div>
          {!sealed && (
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
              <StageLink room={room} small />
            </div>
          )}
        </div>
        <OwnStatus context={context} />
        <LastCall clock={connection} room={room} />
      </div>
      <section class="panel stack spectate-track">
        <div class="row spread">
          <h2>{nameOfRace(room)}</h2>
          <Audience spectators={room.spectators} />
        </div>
        <Lead lanes={lanes} you={you} />
        {layout === 'track-first' && !sealed && <Slowest room={room} boards={boards} />}
        <RaceTrack
          room={room}
          lanes={lanes}
          you={you}
          most={layout === 'track-first' ? 10 : 6}
          onPick={sealed ? undefined : setView}
        />
        <div class="row spread">
          <DealLabels room={room} />
          <RaceControls context={context} />
        </div>
      </section>
      <section class="panel stack spectate-feed">
        <h2>As it happens</h2>
        <Feed room={room} moments={moments} most={layout === 'track-first' ? 8 : 4} />
      </section>
      <div class="stack spectate-boards">
        {held && (
          <p class="muted small">
            <b>Fair boards.</b> A held board waits before any card that some racer has not drawn yet, so that watching
            gives nothing away. The track is live.
            {context.hosting && room.settings.preset === 'friendly' && (
              <>
                {' '}
                If someone has walked away, you can remove them under <b>Room</b>, or end the race.
              </>
            )}
          </p>
        )}
        {sealed ? (
          <p class="notice">
            This deal is secret, so its boards stay hidden until {room.challenge ? 'the challenge' : 'its day'} closes.
          </p>
        ) : (
          <WatchedBoards {...{ room, boards, enlarged, pins }} few={held} onEnlarge={setView} onPin={pin} />
        )}
      </div>
      <div class="panel spectate-chat">
        <Chat context={context} />
      </div>
    </div>
  );
}

function pinsIn({ watchCode, players }: Room, stored: string): string[] {
  const [code, ...ids] = stored.split(' ');
  return code === watchCode ? ids.filter((id) => players.some((player) => player.id === id)) : [];
}

/** Says whom the boards wait for. It keeps its one line when nobody holds them, so that nothing shifts. */
function Slowest({ room, boards }: { room: Room; boards: Record<string, Watched> }) {
  const held = Object.values(boards).filter((each) => each.held);
  const [soonest] = held.sort((a, b) => (a.heldBy?.length ?? 0) - (b.heldBy?.length ?? 0));
  return (
    <p class="spectate-slowest muted small">
      <Icon name={soonest ? 'pause' : 'eye'} />{' '}
      {soonest ? `Boards wait for ${waitsFor(room, soonest)} to draw` : 'Every board is up to date'}
    </p>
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
