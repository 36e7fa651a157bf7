import { useState } from 'preact/hooks';
import { nameOf } from '../../race/Racer';
import { Dialog } from '../../ui/Dialog';
import { Select } from '../../ui/fields';
import type { RoomContext } from './context';
import './headStarts.css';

/** The choice of no head start of one's own. */
const ROOM = -1;

/** The host's means of giving head starts, one by one or as the room's earlier races suggest. */
export function HeadStarts({ context: { room, send } }: { context: RoomContext }) {
  const [open, setOpen] = useState(false);
  const { startHome: shared = 0 } = room.settings;
  const uneven = room.players.some(({ proposedStart, startHome = 0 }) => (proposedStart ?? startHome) !== startHome);
  const evenOut = uneven && (
    <button type="button" class="button small" onClick={() => send({ type: 'even-out' })}>
      Even it out
    </button>
  );
  const steps = Array.from({ length: Math.ceil(room.goal / 4) }, (_, i) => 4 * i).filter((home) => home !== shared);
  const name = (home: number) => (home === ROOM ? (shared ? `${shared} home, as usual` : 'None') : `${home} home`);
  return (
    <div class="row">
      <span class="muted small">Not evenly matched?</span>
      <button type="button" class="button small" onClick={() => setOpen(true)}>
        Head starts
      </button>
      {evenOut}
      {open && (
        <Dialog title="Head starts" onClose={() => setOpen(false)}>
          <p class="muted">
            A player with a head start begins part-way through a game that can still be won. Everyone sees it, and it
            stays for the next races{room.settings.evenOut && ' until they are evened out'}.
          </p>
          <div class="stack head-starts">
            {[...room.players, ...room.watchers].map((player) => (
              <Select
                key={player.id}
                label={nameOf(player)}
                value={player.handicapped && (player.startHome ?? 0) !== shared ? (player.startHome ?? 0) : ROOM}
                options={[ROOM, ...steps]}
                name={(home) =>
                  name(home) + ((home === ROOM ? shared : home) === player.proposedStart ? ' (suggested)' : '')
                }
                onChange={(home) =>
                  send({ type: 'handicap', player: player.id, startHome: home === ROOM ? undefined : home })
                }
              />
            ))}
          </div>
          <div class="actions">
            {evenOut}
            <button type="button" class="button primary" onClick={() => setOpen(false)}>
              Done
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
