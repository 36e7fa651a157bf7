import { ensureGuest } from '../../net/guest';
import { serverInfo } from '../../net/http';
import type { Room } from '../../protocol';
import { describeGoal, titleOf } from '../../race/describe';
import { colourOf, Racer } from '../../race/Racer';
import { lazy } from '../../ui/lazy';
import { NameForm } from '../../ui/NameForm';
import { useTitle } from '../../ui/navigate';
import { Pending, Shell } from '../../ui/Shell';
import { SignInLink } from '../../ui/SignInLink';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';

const NightInvitation = lazy(async () => (await import('./NightInvitation')).NightInvitation);

const facesShown = 8;

function lateness({ night, race, phase, settings }: Room): string {
  if (night) {
    const next = phase === 'countdown' ? race : race + 1;
    return next > night.rounds ? 'The last round has begun. You can watch it.' : `You are in time for round ${next}.`;
  }
  return settings.preset === 'friendly' && settings.boards !== 'fair' && phase !== 'finished'
    ? 'The race has begun. You can still join it, on the same clock.'
    : 'You are in time for the next race.';
}

/** Asks an invited newcomer for a name, which is all that they need to take a seat. */
export function JoinPrompt({ room }: { room: Room }) {
  useTitle(titleOf(room));
  const info = useLoad(serverInfo);
  const [busy, run] = useAction();
  const host = room.players.find(({ id }) => id === (room.standInFor ?? room.host));
  return (
    <Shell width="one-card">
      <section class="panel stack">
        {room.night ? (
          <NightInvitation room={room} night={room.night} />
        ) : (
          <div>
            <p>{host && !room.public ? `${host.label} invites you to race` : 'Join a race'}</p>
            <h1>{room.variantName}</h1>
            <p>{describeGoal(room)}</p>
          </div>
        )}
        <div class="row small">
          {room.players.slice(0, facesShown).map(({ id, label, bot, program }) => (
            <Racer key={id} label={label} bot={bot} program={program} colour={colourOf(room, id)} />
          ))}
          {room.players.length > facesShown && <span class="muted">and {room.players.length - facesShown} more</span>}
        </div>
        {room.phase !== 'lobby' && <p class="notice">{lateness(room)}</p>}
        {info.value ? (
          <NameForm
            name={info.value.suggestedName}
            action="Take a seat"
            primary
            busy={busy}
            onSubmit={(name) => run(() => ensureGuest(name))}
          />
        ) : (
          <Pending {...info} />
        )}
        <p class="small muted">
          No sign-up. Or <a href={`/r/${room.code}/watch`}>just watch</a>.
        </p>
        <SignInLink />
      </section>
    </Shell>
  );
}
