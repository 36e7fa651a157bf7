import type { FunctionComponent } from 'preact';
import { groupAddress } from '../../net/groups';
import { ensureGuest, guest } from '../../net/guest';
import { query, serverInfo } from '../../net/http';
import type { Listing } from '../../protocol';
import { Pack } from '../../race/results/Pack';
import { Showcase } from '../../race/results/Showcase';
import { count } from '../../ui/format';
import { NameForm } from '../../ui/NameForm';
import { useTitle } from '../../ui/navigate';
import { Pending, Shell } from '../../ui/Shell';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';
import { eventAddress, getClub, joinGroup } from './api';
import { Unfinished } from './Events';
import { Invitation } from './Invitation';
import { Members, Removed } from './Members';
import { Missing } from './Missing';
import { PastWinners } from './PastWinners';
import { Seasons } from './Seasons';
import { useFresh } from './useFresh';
import type { View } from './view';
import '../../race/results/results.css';

export interface DailyTablesProps {
  id: string;
  invite?: string;
  /** The tables load again when it changes. */
  size: number;
}

interface Props {
  id: string;
  invite?: string;
  /** If it is given, it is shown in place of the events. */
  DailyTables?: FunctionComponent<DailyTablesProps>;
}

/** A group's page, for a member or for someone who is invited. */
export function GroupPage({ id, invite, DailyTables }: Props) {
  const loaded = useFresh(() => getClub(id, invite), `${invite}`);
  const club = loaded.value;
  useTitle(club?.name);
  if (!club) return <Missing {...loaded} />;
  const you = guest.value?.id;
  const member = club.members.find(({ player }) => player === you);
  const removed = !member && club.removed?.some(({ player }) => player === you);
  const view: View = { club, invite, organises: !!member?.organiser, reload: loaded.reload };
  const [next] = club.unfinished;
  const wayIn = removed ? (
    <p role="status">You were removed from this group. Only whoever runs it can let you back.</p>
  ) : (
    <Join {...view} />
  );
  return (
    <Shell>
      <Showcase
        art={<Pack large={String(club.size)} small={club.size > 1 ? 'members' : 'member'} />}
        actions={member ? next && <NextEvent event={next} /> : wayIn}
      >
        <p>{member ? 'Your group' : removed ? 'A group' : 'You are invited to a group'}</p>
        <h1>
          <bdi>{club.name}</bdi>
        </h1>
        <p class="visually-hidden">{count(club.size, 'member')}</p>
      </Showcase>
      <nav class="tabs" aria-label="Views of the group">
        <a href={groupAddress(id, invite)} aria-current={DailyTables ? undefined : 'page'}>
          Events and seasons
        </a>
        <a href={`/g/${id}/daily${query({ invite })}`} aria-current={DailyTables ? 'page' : undefined}>
          Daily deal
        </a>
      </nav>
      {!!loaded.error && <Pending {...loaded} />}
      <div class="two-columns">
        <div class="stack">
          {DailyTables ? (
            <DailyTables id={id} invite={invite} size={club.size} />
          ) : (
            <>
              <Unfinished {...view} />
              <Seasons {...view} />
              <PastWinners {...view} />
            </>
          )}
        </div>
        {member && (
          <section class={`panel stack group-people ${club.size === 1 ? 'alone' : ''}`}>
            <Invitation {...view} />
            <Members {...view} />
            <Removed {...view} />
          </section>
        )}
      </div>
    </Shell>
  );
}

function NextEvent({ event }: { event: Listing }) {
  return (
    <a class="button large gold" href={eventAddress(event)}>
      Go to the {event.kind === 'night' ? 'match night' : 'challenge'}
    </a>
  );
}

function Join({ club, invite, reload }: View) {
  const [busy, run] = useAction();
  const suggested = useLoad(serverInfo).value?.suggestedName;
  const join = (name?: string) =>
    run(async () => {
      await ensureGuest(name);
      await joinGroup(club.id, invite).finally(reload);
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
