import type { GroupTables, WeekTotal } from '../../protocol';
import { count } from '../../ui/format';
import { address } from '../../ui/navigate';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { dayAddress, defaultVariant, getTables, tablesAddress } from './api';
import { DailyPending } from './DailyPending';
import { addDays, showDate } from './dates';
import { Entries } from './Entries';
import { type Day, useDay } from './useDay';
import { Variants } from './Variants';
import './daily.css';

const short = { day: 'numeric', month: 'short' } as const;

/** A group's tables for the day that the address names, and for its week. They load again when its size changes. */
export function DailyTables({ id, invite, size }: { id: string; invite?: string; size: number }) {
  const { searchParams } = address.value;
  const choice = {
    variant: searchParams.get('variant') || defaultVariant,
    date: searchParams.get('date') ?? undefined,
  };
  const loadedDay = useDay(choice);
  const day = loadedDay.value;
  const loaded = useLoad(
    async () => day && getTables(id, day, invite),
    `${choice.variant}/${choice.date}`,
    `${day?.version}/${size}`,
  );
  const group = loaded.value;
  const failed = [loadedDay, loaded].find(({ error }) => error);
  if (!day || !group) return <DailyPending {...(failed ?? loaded)} />;
  const today = group.date === day.today;
  const title = today ? 'Today' : showDate(group.date, { weekday: 'long', day: 'numeric', month: 'long' });
  const thisWeek = day.today < addDays(group.monday, 7);
  const { variant } = group;
  return (
    <>
      <Variants current={variant} to={(other) => tablesAddress(id, { ...day.choice, variant: other }, invite)} />
      {failed && <Pending {...failed} />}
      <section class="panel stack">
        <div class="row spread">
          <h2>{title}</h2>
          {day.choice.date && (
            <a class="small" href={tablesAddress(id, { variant }, invite)}>
              Go to today
            </a>
          )}
          <a class="button primary" href={dayAddress(day.choice)}>
            {day.choice.date ? 'That day’s deal' : 'Today’s deal'}
          </a>
        </div>
        {group.day.length ? (
          <Entries label={title} entries={group.day} goal={group.goal} />
        ) : (
          <p class="muted">Nobody in the group {day.seed ? 'played on this day' : 'has finished yet'}.</p>
        )}
      </section>
      <Week title={thisWeek ? 'This week' : 'That week'} group={group} />
      <WeekBefore title={thisWeek ? 'Last week' : 'The week before'} group={group} day={day} invite={invite} />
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
function WeekBefore({ title, group, day, invite }: { title: string; group: GroupTables; day: Day; invite?: string }) {
  const sunday = addDays(group.monday, -1);
  const loaded = useLoad(
    async () =>
      sunday < day.first ? undefined : getTables(group.id, { variant: group.variant, date: sunday }, invite),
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
