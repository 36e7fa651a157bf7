import { useComputed } from '@preact/signals';
import { useState } from 'preact/hooks';
import { seatOf } from '../../game/seatOf';
import { LastCall } from '../../race/clocks';
import { DealLabels } from '../../race/DealLabels';
import { describeGoal } from '../../race/describe';
import { Lead, Level } from '../../race/Lead';
import { isLevelBehind, isScoreless } from '../../race/lanes';
import { nameOf } from '../../race/Racer';
import { CompactTrack, RaceTrack } from '../../race/RaceTrack';
import { useLanes } from '../../race/useLanes';
import { home } from '../../rules/position';
import { Dialog } from '../../ui/Dialog';
import { count, ordinal } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { useMedia } from '../../ui/useMedia';
import { Chat } from './Chat';
import type { RoomContext } from './context';
import { RaceControls } from './RaceControls';
import './aside.css';

/** The rivals beside the table: a column where there is room, or else one line that opens into it. */
export function RaceAside({ context }: { context: RoomContext }) {
  const { room, connection, you, chat } = context;
  const lanes = useLanes(room, connection);
  const roomy = useMedia('(min-width: 1000px) and (min-height: 501px)');
  const [open, setOpen] = useState(false);
  const social = room.settings.seats > 1;
  // This is computed so that a move which sends nothing home renders nothing here.
  const ownHome = useComputed(() => {
    const game = seatOf(connection).game.value;
    return game ? home(game.position) : 0;
  });
  const level = isLevelBehind(lanes, you, ownHome.value);
  const details = (
    <>
      <RaceTrack room={room} lanes={lanes} you={you} />
      <Level level={level} />
      <p class="muted small">{describeGoal(room)}</p>
      <DealLabels room={room} />
      {room.spectators > 0 && <Audience spectators={room.spectators} />}
      <RaceControls context={context} />
    </>
  );
  const talk = social && <Chat context={context} />;
  if (roomy) {
    return (
      <div class="stack race-aside">
        <LastCall clock={connection} room={room} />
        {lanes.length > 1 && <Lead lanes={lanes} you={you} />}
        <div class="stack race-aside-standings">{details}</div>
        {talk}
      </div>
    );
  }
  if (lanes.length === 1 && !social) return null;
  const rival = lanes.find(({ id }) => id !== you);
  return (
    <div class="race-strip">
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <b class="numeric">
          {isScoreless(lanes) ? '–' : ordinal(lanes.findIndex(({ id }) => id === you) + 1)}
          <small>/{lanes.length}</small>
        </b>
        <CompactTrack room={room} lanes={lanes} you={you} />
        {level && <span class="level-short">Need 1 more card</span>}
        {rival && !level && (
          <span class="race-rival">
            <bdi>{nameOf(rival)}</bdi> <b class="numeric">{rival.best}</b>
          </span>
        )}
        <span class={chat.unread.value ? 'unread' : ''}>
          <Icon name={social ? 'chat' : 'more'} />
        </span>
        <span class="visually-hidden">Standings and chat{chat.unread.value && ', with new messages'}</span>
      </button>
      <div class="visually-hidden">
        <Lead lanes={lanes} you={you} />
        {!open && <Level level={level} />}
      </div>
      <LastCall clock={connection} room={room} />
      {open && (
        <Dialog title={room.variantName} onClose={() => setOpen(false)}>
          {details}
          {talk}
        </Dialog>
      )}
    </div>
  );
}

export function Audience({ spectators }: { spectators: number }) {
  return (
    <span class="muted small">
      <Icon name="eye" /> {count(spectators, 'spectator')}
    </span>
  );
}
