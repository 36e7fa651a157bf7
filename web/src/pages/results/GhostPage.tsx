import { isNotFound } from '../../net/http';
import { createRoom, getRace } from '../../net/rooms';
import { describeRules } from '../../race/describe';
import { nameOf } from '../../race/Racer';
import { describeResult } from '../../race/results/verdict';
import { useEnterRoom } from '../../race/useEnterRoom';
import { Icon } from '../../ui/Icon';
import { useTitle } from '../../ui/navigate';
import { NoticePage, Pending, Shell } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { MissingRace } from './MissingRace';

/** A challenge: play the same deal against someone's recorded progress. */
export function GhostPage({ code, race, player }: { code: string; race: number; player: string }) {
  const loaded = useLoad(() => getRace(code, race));
  const [busy, enter] = useEnterRoom();
  const room = loaded.value;
  const ghost = room?.standings?.find((standing) => standing.player === player);
  useTitle(ghost && `Race ${ghost.label}’s ghost`);
  if (isNotFound(loaded.error)) return <MissingRace code={code} />;
  if (room && !ghost)
    return (
      <NoticePage title="No such ghost" text="That player has no finished game in this race. Ask for the link again." />
    );
  const start = () => createRoom({ ghost: { code, race, player } });
  return (
    <Shell width={room ? 'one-card' : 'narrow'}>
      {room && ghost ? (
        <section class="panel stack">
          <div>
            <p>{room.variantName}</p>
            <h1>Race {nameOf(ghost)}’s ghost</h1>
            <p>To beat: {describeResult(ghost)}.</p>
          </div>
          <p>You get the very same deal, and the ghost moves along the track just as that game went.</p>
          <p class="muted small">{describeRules(room.rules)}</p>
          <button type="button" class="button large primary" disabled={busy} onClick={() => enter(start)}>
            <Icon name="ghost" /> Race the ghost
          </button>
        </section>
      ) : (
        <Pending {...loaded} />
      )}
    </Shell>
  );
}
