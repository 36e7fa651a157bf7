import { Results, Verdict } from '../../race/results/Results';
import { Series } from '../../race/results/Series';
import { Chat } from './Chat';
import type { RoomContext } from './context';
import { Invite } from './Invite';
import { NewRivals } from './NewRivals';
import { LeaveButton, SitButton } from './Roster';

/** A finished race in its live room, from where the next one begins. */
export function Finish({ context }: { context: RoomContext }) {
  const { room, you, member, hosting, send, connection } = context;
  const social = room.settings.seats > 1;
  return (
    <>
      <Verdict room={room} you={you}>
        {member && (
          <>
            <button type="button" class="button large gold" onClick={() => send({ type: 'rematch' })}>
              {social ? 'Rematch' : 'New deal'}
            </button>
            {room.public && <NewRivals context={context} />}
            {!room.public && social && hosting && (
              <button type="button" class="button" onClick={() => send({ type: 'rematch', lobby: true })}>
                Back to the lobby
              </button>
            )}
            <button type="button" class="button" onClick={() => send({ type: 'rematch', sameDeal: true })}>
              Same deal again
            </button>
          </>
        )}
        {connection.role === 'spectator' && <p>A rematch will show here.</p>}
      </Verdict>
      {/* With rivals, links open in a new tab, because a rematch would start without a player who had left. */}
      <Results room={room} you={you} target={social ? '_blank' : undefined} underVerdict>
        {social && (
          <>
            <Series room={room} you={you} />
            <div class="panel">
              <Chat context={context} />
            </div>
            <section class="panel stack" aria-label="Invite">
              <Invite room={room} />
              <div class="row">
                {!context.racer && <SitButton context={context} />}
                <LeaveButton context={context} />
              </div>
            </section>
          </>
        )}
      </Results>
    </>
  );
}
