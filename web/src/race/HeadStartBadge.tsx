import type { Room } from '../protocol';

/** Marks a player who starts with more or fewer cards home than the room's own setting gives. */
export function HeadStartBadge({ room, startHome = 0 }: { room: Room; startHome?: number }) {
  if (startHome === (room.settings.startHome ?? 0)) return null;
  return (
    <span class="badge good numeric" title={`Starts with ${startHome} home`}>
      <span class="visually-hidden">starts </span>from {startHome}
    </span>
  );
}
