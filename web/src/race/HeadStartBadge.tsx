import type { Room } from '../protocol';

/** Marks a player who starts with more or fewer cards home than the room's own setting gives. `full` spells it out. */
export function HeadStartBadge({ room, startHome = 0, full }: { room: Room; startHome?: number; full?: boolean }) {
  if (startHome === (room.settings.startHome ?? 0)) return null;
  if (full) return <span class="badge good">starts with {startHome} home</span>;
  return (
    <span class="badge good numeric" title={`Starts with ${startHome} home`}>
      <span class="visually-hidden">starts </span>from {startHome}
    </span>
  );
}
