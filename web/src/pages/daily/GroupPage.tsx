import { useState } from 'preact/hooks';
import { ensureGuest, guest, serverInfo } from '../../net/http';
import type { GroupTables, WeekTotal } from '../../protocol';
import { Confirm } from '../../ui/Dialog';
import { count } from '../../ui/format';
import { NameForm } from '../../ui/NameForm';
import { navigate, useTitle } from '../../ui/navigate';
import { ShareLink, useOrigin } from '../../ui/share';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';
import { dayAddress, getTables, groupAddress, joinGroup, removeMember } from './api';
import { DailyPending } from './DailyPending';
import { addDays, showDate } from './dates';
import { Entries } from './Entries';
import { Variants } from './Variants';

const short = { day: 'numeric', month: 'short' } as const;

/** A group's page: its tables, and the buttons to join or leave it. */
export function GroupPage({ id, variant }: { id: string; variant: string }) {
  const loaded = useLoad(() => getTables(id, { variant }), variant);
  const group = loaded.value;
  const origin = useOrigin();
  useTitle(group?.name);
  if (!group) return <DailyPending {...loaded} />;
  const you = guest.value?.id;
  const member = group.week.some(({ player }) => player === you);
  return (
    <>
      <section class="banner felt daily-banner">
        <div>
          <p>{member ? 'Your daily group' : 'You are invited to a daily group'}</p>
          <h1>
            <bdi>{group.name}</bdi>
          </h1>
          <p>{count(group.size, 'member')}. One deal a day, the same for all.</p>
        </div>
        <div class="banner-actions">
          {member ? (
            <a class="button large gold" href={dayAddress({ variant })}>
              Today’s deal
            </a>
          ) : (
            <Join id={id} onJoined={loaded.reload} />
          )}
        </div>
      </section>
      <Variants current={group.variant} to={(other) => groupAddress(id, other)} />
      <div class="two-columns">
        <div class="stack">
          <section class="panel stack">
            <h2>Today</h2>
            {group.day.length ? (
              <Entries label="Today" entries={group.day} goal={group.goal} />
            ) : (
              <p class="muted">Nobody in the group has finished yet.</p>
            )}
          </section>
          <Week title="This week" group={group} />
          <LastWeek group={group} />
        </div>
        {member && (
          <section class={`panel stack daily-invite ${group.size === 1 ? 'alone' : ''}`}>
            <h2>Invite friends</h2>
            <ShareLink label="Anyone with this link can join" url={origin + groupAddress(id, variant)} />
            <Members group={group} onChange={loaded.reload} />
          </section>
        )}
      </div>
    </>
  );
}

function Week({ title, group: { monday, week } }: { title: string; group: GroupTables }) {
  const detail = ({ days, clears }: WeekTotal) => count(days, 'day') + (clears ? ` · ${clears} cleared` : '');
  return (
    <section class="panel stack">
      <h2>
        {title} <span class="small muted">{`${showDate(monday, short)} – ${showDate(addDays(monday, 6), short)}`}</span>
      </h2>
      <Entries label={title} entries={week} detail={detail} />
    </section>
  );
}

/** Last week's table, which is left out if nobody played or the archive doesn't reach that far back. */
function LastWeek({ group: { id, variant, monday } }: { group: GroupTables }) {
  const last = useLoad(() => getTables(id, { variant, date: addDays(monday, -1) }), variant).value;
  return last?.week.some(({ days }) => days > 0) ? <Week title="Last week" group={last} /> : null;
}

function Join({ id, onJoined }: { id: string; onJoined: () => void }) {
  const [busy, run] = useAction();
  const suggested = useLoad(serverInfo).value?.suggestedName;
  const join = (name?: string) =>
    run(async () => {
      await ensureGuest(name);
      await joinGroup(id);
      onJoined();
    });
  if (guest.value === null && suggested) {
    return <NameForm name={suggested} action="Join" primary busy={busy} onSubmit={join} />;
  }
  return (
    <button type="button" class="button large gold" disabled={busy} onClick={() => join()}>
      Join
    </button>
  );
}

function Members({ group, onChange }: { group: GroupTables; onChange: () => void }) {
  const [going, setGoing] = useState<WeekTotal>();
  const [, run] = useAction();
  const you = guest.value?.id;
  const leaving = going?.player === you;
  const remove = ({ player }: WeekTotal) =>
    run(async () => {
      await removeMember(group.id, player);
      if (player === you) navigate(dayAddress({ variant: group.variant }));
      else onChange();
    });
  return (
    <>
      <ul class="plain-list daily-members" aria-label="Members">
        {group.week.map((member) => (
          <li key={member.player}>
            <bdi class="racer-name">{member.name}</bdi>
            {(member.player === you || group.founder === you) && (
              <button type="button" class="button small" onClick={() => setGoing(member)}>
                {member.player === you ? 'Leave' : 'Remove'}
              </button>
            )}
          </li>
        ))}
      </ul>
      {going && (
        <Confirm
          title={leaving ? 'Leave the group?' : `Remove ${going.name}?`}
          action={leaving ? 'Leave' : 'Remove'}
          onConfirm={() => remove(going)}
          onClose={() => setGoing(undefined)}
        >
          {group.size === 1 ? 'You are its last member, so the group will end.' : 'The link is the way back in.'}
        </Confirm>
      )}
    </>
  );
}
