import { getGroups } from '../../net/groups';
import { guest } from '../../net/guest';
import type { Group } from '../../protocol';
import { Name } from '../../race/Name';
import { NewGroup } from '../../race/NewGroup';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { getTables, tablesAddress } from './api';
import { Entries } from './Entries';
import type { Day } from './useDay';

const placesShown = 5;

/** The reader's groups, each with the head of its table for the day. */
export function Groups({ day }: { day: Day }) {
  const you = guest.value?.id;
  const loaded = useLoad(async () => (you ? (await getGroups()).groups : []), you, day.version);
  return (
    <section class="panel stack">
      <h2>Groups</h2>
      {!!loaded.error && <Pending {...loaded} />}
      {loaded.value?.map((group) => (
        <GroupDay key={group.id} group={group} day={day} />
      ))}
      {loaded.value?.length === 0 && (
        <p class="muted">
          Share a link with friends for tables, challenges and seasons of your own. Their runs race you as ghosts.
        </p>
      )}
      <NewGroup />
    </section>
  );
}

function GroupDay({ group, day }: { group: Group; day: Day }) {
  const tables = useLoad(() => getTables(group.id, day), '', day.version);
  const entries = tables.value?.day;
  const shown = entries?.filter(({ place, player }) => place <= placesShown || player === guest.value?.id);
  return (
    <div>
      <a class="daily-group" href={tablesAddress(group.id, day.choice)}>
        <Icon name="people" />
        <Name label={group.name} />
        <span class="small muted">
          {entries ? `${entries.length} of ${group.size} played` : count(group.size, 'member')} ›
        </span>
      </a>
      {!!tables.error && <Pending {...tables} />}
      {!!shown?.length && <Entries label={group.name} entries={shown} goal={day.goal} />}
    </div>
  );
}
