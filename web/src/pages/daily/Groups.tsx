import { guest } from '../../net/guest';
import type { Group } from '../../protocol';
import { Name } from '../../race/Name';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { navigate } from '../../ui/navigate';
import { Pending } from '../../ui/Shell';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';
import { createGroup, getGroups, getTables, groupAddress } from './api';
import { Entries } from './Entries';
import type { Day } from './useDay';

const placesShown = 5;

/** The reader's groups, each with the head of its table for the day. */
export function Groups({ day }: { day: Day }) {
  const you = guest.value?.id;
  const loaded = useLoad(async () => (you ? (await getGroups()).groups : []), you, day.version);
  const [busy, run] = useAction();
  const create = (name: string) =>
    run(async () => navigate(groupAddress((await createGroup(name)).id, { variant: day.variant })));
  return (
    <section class="panel stack">
      <h2>Groups</h2>
      {!!loaded.error && <Pending {...loaded} />}
      {loaded.value?.map((group) => (
        <GroupDay key={group.id} group={group} day={day} />
      ))}
      {loaded.value?.length === 0 && (
        <p class="muted">
          Share a link with friends for a table of your own, by day and by week. Their runs race you as ghosts.
        </p>
      )}
      <form
        class="input-row"
        onSubmit={(event) => {
          event.preventDefault();
          create(String(new FormData(event.currentTarget).get('group')));
        }}
      >
        <input
          name="group"
          aria-label="Name of a new group"
          placeholder="Name a new group"
          autoComplete="off"
          required
        />
        <button type="submit" class="button" disabled={busy}>
          Create
        </button>
      </form>
    </section>
  );
}

function GroupDay({ group, day }: { group: Group; day: Day }) {
  const tables = useLoad(() => getTables(group.id, day), '', day.version);
  const entries = tables.value?.day;
  const shown = entries?.filter(({ place, player }) => place <= placesShown || player === guest.value?.id);
  return (
    <div>
      <a class="daily-group" href={groupAddress(group.id, day.choice)}>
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
