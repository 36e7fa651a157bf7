import { ensureGuest, guest } from '../../net/guest';
import { isNotFound, serverInfo } from '../../net/http';
import type { DayChoice, GroupTables, WeekTotal } from '../../protocol';
import { count } from '../../ui/format';
import { NameForm } from '../../ui/NameForm';
import { useTitle } from '../../ui/navigate';
import { Pending } from '../../ui/Shell';
import { ShareLink, useOrigin } from '../../ui/share';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';
import { dayAddress, getTables, groupAddress, joinGroup } from './api';
import { DailyPending } from './DailyPending';
import { addDays, showDate } from './dates';
import { Entries } from './Entries';
import { Members, Removed } from './GroupMembers';
import { type Day, useDay } from './useDay';
import { Variants } from './Variants';

const short = { day: 'numeric', month: 'short' } as const;

/** A group's page: its tables for a day, and the buttons to join or leave it. */
export function GroupPage({ id, choice }: { id: string; choice: DayChoice }) {
  const loadedDay = useDay(choice);
  const day = loadedDay.value;
  const loaded = useLoad(async () => day && getTables(id, day), `${choice.variant}/${choice.date}`, day?.version);
  const group = loaded.value;
  const origin = useOrigin();
  useTitle(group?.name);
  const failed = [loadedDay, loaded].find(({ error }) => error);
  if (!day || !group || isNotFound(loaded.error)) return <DailyPending {...(failed ?? loaded)} />;
  const you = guest.value?.id;
  const member = group.week.some(({ player }) => player === you);
  const removed = group.removed?.some(({ player }) => player === you);
  const today = group.date === day.today;
  const title = today ? 'Today' : showDate(group.date, { weekday: 'long', day: 'numeric', month: 'long' });
  const thisWeek = day.today < addDays(group.monday, 7);
  const { variant } = group;
  return (
    <>
      <section class="banner felt daily-banner">
        <div>
          <p>{member ? 'Your daily group' : removed ? 'A daily group' : 'You are invited to a daily group'}</p>
          <h1>
            <bdi>{group.name}</bdi>
          </h1>
          <p>{count(group.size, 'member')}. One deal a day, the same for all.</p>
        </div>
        <div class="banner-actions">
          {removed && <p role="status">You were removed from this group. Only whoever runs it can let you back.</p>}
          {member || removed ? (
            <a class="button large gold" href={dayAddress(day.choice)}>
              {day.choice.date ? 'That day’s deal' : 'Today’s deal'}
            </a>
          ) : (
            <Join id={id} onAnswer={loaded.reload} />
          )}
        </div>
      </section>
      <Variants current={variant} to={(other) => groupAddress(id, { ...day.choice, variant: other })} />
      {failed && <Pending {...failed} />}
      <div class="two-columns">
        <div class="stack">
          <section class="panel stack">
            <div class="row spread">
              <h2>{title}</h2>
              {day.choice.date && (
                <a class="small" href={groupAddress(id, { variant })}>
                  Go to today
                </a>
              )}
            </div>
            {group.day.length ? (
              <Entries label={title} entries={group.day} goal={group.goal} />
            ) : (
              <p class="muted">Nobody in the group {day.seed ? 'played on this day' : 'has finished yet'}.</p>
            )}
          </section>
          <Week title={thisWeek ? 'This week' : 'That week'} group={group} />
          <WeekBefore title={thisWeek ? 'Last week' : 'The week before'} group={group} day={day} />
        </div>
        {member && (
          <section class={`panel stack daily-invite ${group.size === 1 ? 'alone' : ''}`}>
            <h2>Invite friends</h2>
            <ShareLink label="Anyone with this link can join" url={origin + groupAddress(id, { variant })} />
            <Members group={group} onChange={loaded.reload} />
            <Removed group={group} onChange={loaded.reload} />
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

/** The table of the week before, which is left out if nobody played or the archive doesn't reach that far back. */
function WeekBefore({ title, group, day }: { title: string; group: GroupTables; day: Day }) {
  const sunday = addDays(group.monday, -1);
  const loaded = useLoad(
    async () => (sunday < day.first ? undefined : getTables(group.id, { variant: group.variant, date: sunday })),
    `${group.variant}/${sunday}`,
    `${day.version}/${group.size}`,
  );
  const before = loaded.value;
  if (before?.week.some(({ days }) => days > 0)) return <Week title={title} group={before} />;
  if (before || !loaded.error) return null;
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      <Pending {...loaded} />
    </section>
  );
}

function Join({ id, onAnswer }: { id: string; onAnswer: () => void }) {
  const [busy, run] = useAction();
  const suggested = useLoad(serverInfo).value?.suggestedName;
  const join = (name?: string) =>
    run(async () => {
      await ensureGuest(name);
      await joinGroup(id).finally(onAnswer);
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
