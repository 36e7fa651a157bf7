import type { Command, Player } from '../../protocol';
import { nameOf } from '../../race/Racer';
import { Dialog } from '../../ui/Dialog';
import { NameForm } from '../../ui/NameForm';
import type { RoomContext } from './context';

/** Changes the reader's own name, or offers the host's powers over someone else. */
export function PlayerDialog({
  context,
  player,
  onClose,
}: {
  context: RoomContext;
  player: Player;
  onClose: () => void;
}) {
  const send = (command: Command) => context.send(command) && onClose();
  if (player.id === context.you) {
    return (
      <Dialog title="Change your name" onClose={onClose}>
        <NameForm name={player.name} action="Save" primary onSubmit={(name) => send({ type: 'rename', name })} />
      </Dialog>
    );
  }
  return (
    <Dialog title={nameOf(player)} onClose={onClose}>
      {!player.bot && <p class="muted">Someone who is removed can’t take a seat in this room again.</p>}
      <div class="actions">
        {!player.bot && (
          <button type="button" class="button" onClick={() => send({ type: 'hand-over', player: player.id })}>
            Make host
          </button>
        )}
        <button type="button" class="button danger" onClick={() => send({ type: 'remove', player: player.id })}>
          Remove from the room
        </button>
      </div>
    </Dialog>
  );
}
