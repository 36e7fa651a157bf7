import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Listing } from '../../protocol';
import { Name } from '../../race/Name';
import { Confirm } from '../../ui/Dialog';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { toast } from '../../ui/toast';
import { useAction } from '../../ui/useAction';
import { eventAddress, removeEvent, runAgain } from './api';
import type { View } from './view';
import { eventDate, eventSize, eventState, moment, names } from './words';

interface ListProps {
  label: string;
  events: readonly Listing[];
  now: number;
  action?: (event: Listing) => ComponentChildren;
}

/** Challenges and nights, each a link to its page. */
export function EventList({ label, events, now, action }: ListProps) {
  return (
    <ul class="plain-list group-list" aria-label={label}>
      {events.map((event) => (
        <li key={event.id}>
          <Icon name={event.kind === 'night' ? 'calendar' : 'cards'} />
          <a href={eventAddress(event)}>
            <Name label={event.name || 'No longer kept'} />
            <small>{event.over ? outcome(event) : eventState(event, now)}</small>
            <small class="muted">{facts(event, now)}</small>
          </a>
          {action?.(event)}
        </li>
      ))}
    </ul>
  );
}

function outcome({ winners, name, opensAt, closesAt = opensAt }: Listing): string {
  if (winners) return `Won by ${names(winners)}`;
  return name && (closesAt < opensAt ? 'Called off' : 'Nobody played');
}

function facts(event: Listing, now: number): string {
  const players = event.entrants > 0 && count(event.entrants, 'player');
  const parts = event.over
    ? [eventDate(event, now), players]
    : [eventSize(event), players, event.membersOnly && 'members only'];
  return parts.filter(Boolean).join(' · ');
}

/** A group's own events, which an organiser can take off its page. */
export function GroupEvents({ label, events, club, organises, reload }: View & Pick<ListProps, 'label' | 'events'>) {
  const [going, setGoing] = useState<Listing>();
  const [, run] = useAction();
  const action = (event: Listing) => (
    <button
      type="button"
      class="button quiet"
      aria-label={`Take ${event.name} off the page`}
      onClick={() => setGoing(event)}
    >
      ✕
    </button>
  );
  return (
    <>
      <EventList label={label} events={events} now={club.now} action={organises ? action : undefined} />
      {going && (
        <Confirm
          title={`Take ${going.name} off the page?`}
          action="Take it off"
          onConfirm={() => run(() => removeEvent(club.id, going).finally(reload))}
          onClose={() => setGoing(undefined)}
        >
          It won’t count in any season that hasn’t finished, and you can’t put it back. Its own link still works.
        </Confirm>
      )}
    </>
  );
}

/** What is open now and what is coming, with an organiser's ways to add more. */
export function Unfinished(view: View) {
  const { club, organises } = view;
  const open = club.unfinished.filter(({ opensAt, kind }) => kind !== 'night' || opensAt <= club.now);
  const coming = club.unfinished.filter((event) => !open.includes(event));
  const nothing = organises
    ? 'Set a challenge for everyone to play in their own time, or a match night to play together.'
    : 'Nothing is open just now. The organisers set up challenges and match nights.';
  return (
    <section class="panel stack">
      <h2>Open now</h2>
      {open.length > 0 ? <GroupEvents {...view} label="Open now" events={open} /> : <p class="muted">{nothing}</p>}
      {coming.length > 0 && (
        <>
          <h2>Coming up</h2>
          <GroupEvents {...view} label="Coming up" events={coming} />
        </>
      )}
      {organises && (
        <div class="row fill">
          <RunAgain {...view} />
          <a class="button" href={`/c/new?group=${club.id}`}>
            New challenge
          </a>
          <a class="button" href={`/nights/new?group=${club.id}`}>
            New match night
          </a>
        </div>
      )}
    </section>
  );
}

function RunAgain({ club, reload }: View) {
  const [busy, run] = useAction();
  const last = club.past.events.find(({ id }) => id === club.again);
  if (!last) return null;
  const again = () =>
    run(async () => {
      const { name, now, closesAt } = await runAgain(last.id).finally(reload);
      toast(
        now < closesAt
          ? `${name} is open until ${moment(closesAt)}, with new deals.`
          : `It was run again already, as ${name}, which has closed. Make a new challenge instead.`,
      );
    });
  return (
    <button type="button" class="button primary group-again" disabled={busy} onClick={again}>
      <span>
        Run <bdi>{last.name}</bdi> again
      </span>
    </button>
  );
}
