import { useState } from 'preact/hooks';
import type { Ghost } from '../protocol';
import { Dialog } from '../ui/Dialog';
import { count, ordinal } from '../ui/format';
import { Icon } from '../ui/Icon';
import { useMedia } from '../ui/useMedia';
import { Chat } from './Chat';
import { LastCall } from './clocks';
import { DealLabels } from './DealFacts';
import { describeGoal } from './describe';
import { RaceControls } from './RaceControls';
import { Lead, RaceTrack, Rail } from './RaceTrack';
import { useLanes } from './useLanes';
import type { Visit } from './visit';
import './aside.css';

/** The rivals beside the table: a column where there is room, or else one line that opens into it. */
export function RaceAside({ visit, ghosts }: { visit: Visit; ghosts?: readonly Ghost[] }) {
  const { room, connection, you, talk } = visit;
  const lanes = useLanes(room, connection, ghosts);
  const roomy = useMedia('(min-width: 1000px) and (min-height: 501px)');
  const [open, setOpen] = useState(false);
  const social = room.settings.seats > 1;
  const details = (
    <>
      <p class="muted small">{describeGoal(room)}</p>
      <DealLabels room={room} />
      <RaceTrack room={room} lanes={lanes} you={you} />
      {room.spectators > 0 && <Audience spectators={room.spectators} />}
      <RaceControls visit={visit} />
      {social && <Chat visit={visit} />}
    </>
  );
  if (roomy) {
    return (
      <div class="stack race-aside">
        <LastCall visit={visit} />
        <Lead lanes={lanes} you={you} />
        {details}
      </div>
    );
  }
  return (
    <div class="race-strip">
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <b class="numeric">
          {ordinal(lanes.findIndex(({ id }) => id === you) + 1)}
          <small>/{lanes.length}</small>
        </b>
        <Rail room={room} lanes={lanes} you={you} />
        <span class={talk.unread.value ? 'unread' : ''}>
          <Icon name={social ? 'chat' : 'more'} />
        </span>
        <span class="visually-hidden">Standings and chat{talk.unread.value && ', with new messages'}</span>
      </button>
      <Lead lanes={lanes} you={you} />
      <LastCall visit={visit} />
      {open && (
        <Dialog title={room.variantName} onClose={() => setOpen(false)}>
          {details}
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
