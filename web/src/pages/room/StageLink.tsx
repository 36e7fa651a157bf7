import type { Room } from '../../protocol';
import { Icon } from '../../ui/Icon';

/** Opens the stage in a tab of its own, to drag onto a projector. It shows the room code only to those who know it. */
export function StageLink({ room, small }: { room: Room; small?: boolean }) {
  return (
    <a class={small ? 'button small' : 'button'} href={`/r/${room.code}/stage`} target="_blank" rel="noopener">
      <Icon name="screen" /> Big screen
    </a>
  );
}
