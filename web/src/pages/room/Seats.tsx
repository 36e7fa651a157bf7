import type { ComponentChildren } from 'preact';
import { welcomed } from '../../game/welcomed';
import type { RoomContext } from './context';
import { Invite } from './Invite';
import { Audience } from './RaceAside';
import { crowd, Roster } from './Roster';

/** Who is at the table, beside the way to bring more. Its children go beneath the players. */
export function Seats({ context, children }: { context: RoomContext; children: ComponentChildren }) {
  const { room, hosting } = context;
  // On a phone the link comes first for a host whose friends have yet to come.
  const inviting = hosting && !room.public && room.race === 1 && room.players.length <= crowd;
  const newcomer = room.phase === 'lobby' && context.racer && !hosting && !welcomed.value;
  return (
    <div class="seats">
      <section class="stack">
        <div class="row spread">
          <h2>
            Players{' '}
            <span class="muted small numeric">
              {room.players.length} of {room.settings.seats}
            </span>
          </h2>
          {room.spectators > 0 && <Audience spectators={room.spectators} />}
        </div>
        <Roster context={context} />
        {newcomer && (
          <a class="button" href="#learn">
            New? Learn while you wait
          </a>
        )}
        {children}
      </section>
      <section class={inviting ? 'first' : ''} aria-label="Invite">
        <Invite room={room} />
      </section>
    </div>
  );
}
