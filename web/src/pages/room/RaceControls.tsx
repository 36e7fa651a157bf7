import { useState } from 'preact/hooks';
import { nameOfRace } from '../../race/describe';
import { Confirm, Dialog } from '../../ui/Dialog';
import { lazy } from '../../ui/lazy';
import type { RoomContext } from './context';
import { Invite } from './Invite';
import { LeaveButton, RoomSwitches, Roster } from './Roster';

const DealFacts = lazy(async () => (await import('../../race/DealFacts')).DealFacts);

/** What can be done to a room while it races: mostly the host's powers. */
export function RaceControls({ context }: { context: RoomContext }) {
  const { room, hosting, send } = context;
  const [open, setOpen] = useState<'room' | 'end'>();
  const close = () => setOpen(undefined);
  const botsAlone = room.players.every(({ bot }) => bot);
  const inCharge = hosting && (room.settings.preset === 'friendly' || botsAlone) && room.settings.seats > 1;
  return (
    <div class="row">
      <button type="button" class="button small" onClick={() => setOpen('room')}>
        Room
      </button>
      {inCharge && room.settings.limitSeconds > 0 && (
        <button type="button" class="button small" onClick={() => send({ type: 'add-time', seconds: 300 })}>
          Add 5 min
        </button>
      )}
      {inCharge && (
        <button type="button" class="button small danger" onClick={() => setOpen('end')}>
          End race
        </button>
      )}
      {open === 'end' && (
        <Confirm
          title="End the race now?"
          action="End it for everyone"
          onConfirm={() => send({ type: 'end' })}
          onClose={close}
        >
          Everyone places by the cards that they have home.
        </Confirm>
      )}
      {open === 'room' && (
        <Dialog title={nameOfRace(room)} onClose={close}>
          <DealFacts room={room} />
          {room.settings.seats > 1 && (
            <>
              <Invite room={room} />
              <Roster context={context} />
              <RoomSwitches context={context} />
            </>
          )}
          <LeaveButton context={context} />
        </Dialog>
      )}
    </div>
  );
}
