import { quickMatch } from '../../net/http';
import { Results, Verdict } from '../../race/results/Results';
import { Series } from '../../race/results/Series';
import { navigate } from '../../ui/navigate';
import { useAction } from '../../ui/useAction';
import { Chat } from './Chat';
import type { RoomContext } from './context';
import { Invite } from './Invite';
import { LeaveButton, SitButton } from './Roster';

/** A finished race in its live room, from where the next one begins. */
export function Finish({ context }: { context: RoomContext }) {
  const { room, you, member, send, connection } = context;
  const social = room.settings.seats > 1;
  const [busy, run] = useAction();
  const matchAgain = async () => {
    const next = await quickMatch(room.variant);
    connection.send({ type: 'leave' });
    navigate(`/r/${next.code}`);
  };
  return (
    <>
      <Verdict room={room} you={you}>
        {member && (
          <>
            {room.public && (
              <button type="button" class="button large" disabled={busy} onClick={() => run(matchAgain)}>
                New rivals
              </button>
            )}
            <button type="button" class="button large" onClick={() => send({ type: 'rematch', sameDeal: true })}>
              Same deal again
            </button>
            <button type="button" class="button large gold" onClick={() => send({ type: 'rematch' })}>
              {social ? 'Rematch' : 'New deal'}
            </button>
          </>
        )}
        {connection.role === 'spectator' && <p>A rematch will show here.</p>}
      </Verdict>
      {/* With rivals, links open in a new tab, because a rematch would start without a player who had left. */}
      <Results room={room} you={you} target={social ? '_blank' : undefined}>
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
