import { getGroups, groupAddress } from '../../net/groups';
import { findGuest } from '../../net/guest';
import { Name } from '../../race/Name';
import { NewGroup } from '../../race/NewGroup';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { useTitle } from '../../ui/navigate';
import { Pending, Shell } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';

/** The reader's groups, and the way to found one. */
export function OwnGroups() {
  const loaded = useLoad(async () => ((await findGuest()) ? (await getGroups()).groups : []));
  useTitle('Your groups');
  return (
    <Shell width="one-card">
      <section class="panel stack">
        <h1>Your groups</h1>
        <p class="muted">
          A group gives friends a page of their own, with challenges, match nights, seasons and tables for the daily
          deal. To join one, ask a member for its link.
        </p>
        {!loaded.value && <Pending {...loaded} />}
        <ul class="plain-list group-list">
          {loaded.value?.map((group) => (
            <li key={group.id}>
              <Icon name="people" />
              <a href={groupAddress(group.id)}>
                <Name label={group.name} />
                <small>{count(group.size, 'member')}</small>
              </a>
            </li>
          ))}
        </ul>
        <NewGroup />
      </section>
    </Shell>
  );
}
