import { useState } from 'preact/hooks';
import type { RoomNight } from '../../protocol';
import { TimeLeft } from '../../race/clocks';
import { CalendarLink } from '../../race/night/CalendarLink';
import { StartField } from '../../race/night/StartField';
import { longWait } from '../../race/night/text';
import { fieldValue } from '../../race/night/when';
import { Confirm, Dialog } from '../../ui/Dialog';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { useNow } from '../../ui/useNow';
import { useWakeLock } from '../../ui/useWakeLock';
import type { RoomContext } from './context';
import { RoomSwitches } from './Roster';

export interface NightProps {
  context: RoomContext;
  night: RoomNight;
}

const hourMs = 3_600_000;
/** For this long before a round the screen stays on, since a phone that sleeps is left out of it. */
const awakeMs = 15 * 60_000;

/** When the next round starts, and what the reader can do until then. */
export function NightActions({ context, night }: NightProps) {
  const { room, member, racer, send, connection } = context;
  const now = useNow(connection, 1000);
  const early = room.phase === 'lobby' && room.race === 1 && now < night.startsAt;
  const playing = racer !== undefined || member?.waiting === true;
  const seatFree = room.code !== room.watchCode && !room.settings.locked && !context.removed;
  useWakeLock(playing && (!early || night.startsAt - now < awakeMs));
  return (
    <div class="banner-actions">
      <div class="row">
        {early && <CalendarLink code={room.code} />}
        {playing && night.nextRoundAt && (
          <button
            type="button"
            class={member?.ready ? 'button large' : 'button large gold'}
            aria-pressed={member?.ready === true}
            onClick={() => send({ type: 'ready', ready: !member?.ready })}
          >
            {member?.ready && <Icon name="check" />} Ready
          </button>
        )}
        {connection.role === 'spectator' && seatFree && (
          <a class="button gold" href={`/r/${room.code}`}>
            Take a seat
          </a>
        )}
      </div>
      <p role="status">
        <Status context={context} night={night} now={now} />
      </p>
    </div>
  );
}

function Status({ context: { room, connection }, night, now }: NightProps & { now: number }) {
  const left = (until: number) => <TimeLeft clock={connection} until={until} />;
  if (night.nextRoundAt) {
    return (
      <>
        Round {room.race + 1} starts in {left(night.nextRoundAt)}, or once everyone is ready.
      </>
    );
  }
  const { countdownAt } = room;
  if (countdownAt && countdownAt <= now) return <>Getting the deal ready…</>;
  if (room.race === 1 && now < night.startsAt) {
    const wait = night.startsAt - now;
    return <>Starts in {wait < hourMs ? left(night.startsAt) : longWait(wait)}</>;
  }
  if (!countdownAt) return <>It starts once a player is here. After half an hour with nobody, the night ends.</>;
  const why = room.noLine ? 'No deal with a known win was found. Trying again in' : 'Waiting for a rival. Starts in';
  return (
    <>
      {why} {left(countdownAt)}
    </>
  );
}

/** The little that a night's host can do, none of which it needs. */
export function NightHost({ context, night }: NightProps) {
  const { room, send } = context;
  const [asking, setAsking] = useState<'start' | 'move' | 'end'>();
  const close = () => setAsking(undefined);
  const unbegun = room.phase === 'lobby' && room.race === 1;
  const away = room.players.filter(({ online }) => !online).length;
  return (
    <>
      <RoomSwitches context={context} />
      <div class="row">
        {unbegun && (
          <button type="button" class="button small" onClick={() => setAsking('start')}>
            Start now
          </button>
        )}
        {unbegun && (
          <button type="button" class="button small" onClick={() => setAsking('move')}>
            Change the time
          </button>
        )}
        <button type="button" class="button small danger" onClick={() => setAsking('end')}>
          {unbegun ? 'Call it off' : 'End the night'}
        </button>
      </div>
      {asking === 'start' && (
        <Confirm
          title="Start the night now?"
          action="Start round 1"
          onConfirm={() => send({ type: 'start' })}
          onClose={close}
        >
          {away > 0 && `${count(away, 'player')} with a seat ${away === 1 ? 'isn’t' : 'aren’t'} here. `}
          Whoever comes later misses the rounds before.
        </Confirm>
      )}
      {asking === 'move' && unbegun && <Reschedule context={context} night={night} onClose={close} />}
      {asking === 'end' && (
        <Confirm
          title={unbegun ? 'Call the night off?' : 'End the night now?'}
          action={unbegun ? 'Call it off for everyone' : 'End it for everyone'}
          onConfirm={() => send({ type: 'end', night: true })}
          onClose={close}
        >
          {unbegun ? 'Nobody is told until they open its link.' : 'The table as it stands is final.'} This can’t be
          undone.
        </Confirm>
      )}
    </>
  );
}

function Reschedule({ context, night, onClose }: NightProps & { onClose: () => void }) {
  const [when, setWhen] = useState(fieldValue(new Date(night.startsAt)));
  return (
    <Dialog title="Change the time" onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          context.send({ type: 'reschedule', startsAt: new Date(when).getTime() });
          onClose();
        }}
      >
        <StartField value={when} onChange={setWhen} />
        <p>The link and everyone’s seats stay. Tell your players, since their calendars still have the old time.</p>
        <div class="actions">
          <button type="submit" class="button primary">
            Move the night
          </button>
        </div>
      </form>
    </Dialog>
  );
}
