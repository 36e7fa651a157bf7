import { useState } from 'preact/hooks';
import { LastCall } from '../../race/clocks';
import { DealLabels } from '../../race/DealFacts';
import { describeGoal } from '../../race/describe';
import { nameOf } from '../../race/Racer';
import { Lead, RaceTrack, Rail } from '../../race/RaceTrack';
import { useLanes } from '../../race/useLanes';
import { Dialog } from '../../ui/Dialog';
import { count, ordinal } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { useMedia } from '../../ui/useMedia';
import { Chat } from './Chat';
import { RaceControls } from './RaceControls';
import type { Visit } from './visit';
import './aside.css';

/** The rivals beside the table: a column where there is room, or else one line that opens into it. */
export function RaceAside({ visit }: { visit: Visit }) {
  const { room, connection, you, talk } = visit;
  const lanes = useLanes(room, connection);
  const roomy = useMedia('(min-width: 1000px) and (min-height: 501px)');
  const [open, setOpen] = useState(false);
  const social = room.settings.seats > 1;
  const details = (
    <>
      <RaceTrack room={room} lanes={lanes} you={you} />
      <p class="muted small">{describeGoal(room)}</p>
      <DealLabels room={room} />
      {room.spectators > 0 && <Audience spectators={room.spectators} />}
      <RaceControls visit={visit} />
      {social && <Chat visit={visit} />}
    </>
  );
  if (roomy) {
    return (
      <div class="stack race-aside">
        <LastCall clock={connection} room={room} />
        {lanes.length > 1 && <Lead lanes={lanes} you={you} />}
        {details}
      </div>
    );
  }
  if (lanes.length === 1 && !social) return null;
  const rival = lanes.find(({ id }) => id !== you);
  return (
    <div class="race-strip">
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <b class="numeric">
          {ordinal(lanes.findIndex(({ id }) => id === you) + 1)}
          <small>/{lanes.length}</small>
        </b>
        <Rail room={room} lanes={lanes} you={you} />
        {rival && (
          <span class="race-rival">
            <bdi>{nameOf(rival)}</bdi> <b class="numeric">{rival.best}</b>
          </span>
        )}
        <span class={talk.unread.value ? 'unread' : ''}>
          <Icon name={social ? 'chat' : 'more'} />
        </span>
        <span class="visually-hidden">Standings and chat{talk.unread.value && ', with new messages'}</span>
      </button>
      <div class="visually-hidden">
        <Lead lanes={lanes} you={you} />
      </div>
      <LastCall clock={connection} room={room} />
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
