import { useState } from 'preact/hooks';
import { groupAddress } from '../../net/groups';
import { guest } from '../../net/guest';
import type { SeasonRow, SeasonTable } from '../../protocol';
import { Podium } from '../../race/results/Podium';
import { Showcase } from '../../race/results/Showcase';
import { finishersByPoints } from '../../race/results/steps';
import { Confirm, Dialog } from '../../ui/Dialog';
import { ordinal } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { navigate, useTitle } from '../../ui/navigate';
import { Pending, Shell } from '../../ui/Shell';
import { ShareLink, useOrigin } from '../../ui/share';
import { useAction } from '../../ui/useAction';
import { cancelSeason, changeSeason, eventAddress, getSeason, seasonAddress } from './api';
import { EventList } from './Events';
import { Missing } from './Missing';
import { SeasonForm } from './SeasonForm';
import { Standings } from './Standings';
import { useFresh } from './useFresh';
import { eventDate, names, scoring, seasonDates, seasonState, showPoints } from './words';

/** A season's table, and the events that make it. */
export function SeasonPage({ id, invite }: { id: string; invite?: string }) {
  const loaded = useFresh(() => getSeason(id, invite), `${invite}`);
  const [chosen, choose] = useState<string>();
  const origin = useOrigin();
  const season = loaded.value;
  useTitle(season?.name);
  if (!season) return <Missing {...loaded} />;
  const { group, champions, now } = season;
  const row = season.table.find(({ player }) => player === chosen);
  return (
    <Shell>
      <Showcase art={season.finished && <Podium finishers={finishersByPoints(season.table)} you={guest.value?.id} />}>
        <p>
          {group ? (
            <a href={groupAddress(group.id, invite)}>
              ‹ <bdi>{group.name}</bdi>
            </a>
          ) : (
            'A group’s season'
          )}
        </p>
        <h1>
          <bdi>{season.name}</bdi>
        </h1>
        <p>{`${seasonDates(season)} · ${seasonState(season, now)}`}</p>
        {champions && (
          <p class="own-result season-champion">
            <Icon name="crown" />{' '}
            {`${names(champions)} ${champions.length > 1 ? 'are the champions' : 'is the champion'}`}
          </p>
        )}
      </Showcase>
      {!!loaded.error && <Pending {...loaded} />}
      <div class="two-columns">
        <section class="panel stack">
          <h2>{season.finished ? 'Final table' : 'Table'}</h2>
          <Standings season={season} rows={season.table} onChoose={({ player }) => choose(player)} />
          <p class="small muted">
            {scoring(season) + (season.table.length ? ' Choose a name to see its results.' : '')}
          </p>
        </section>
        <section class="panel stack">
          {season.unfinished.length > 0 && (
            <>
              <h2>Still to count</h2>
              <EventList label="Still to count" events={season.unfinished} now={now} />
            </>
          )}
          <h2>Counted</h2>
          {season.events.length > 0 ? (
            <EventList label="Counted" events={[...season.events].reverse()} now={now} />
          ) : (
            <p class="muted">{season.finished ? 'Nothing.' : 'Nothing yet.'}</p>
          )}
          {season.finished && (
            <ShareLink label="Anyone with this link can see the table" url={origin + seasonAddress(id)} />
          )}
          {season.mayOrganise && now < season.endsAt && <Controls season={season} reload={loaded.reload} />}
        </section>
      </div>
      {row && <Results season={season} row={row} onClose={() => choose(undefined)} />}
    </Shell>
  );
}

function Results({ season, row, onClose }: { season: SeasonTable; row: SeasonRow; onClose: () => void }) {
  return (
    <Dialog title={row.label} onClose={onClose}>
      <p>{`${ordinal(row.place)}, with ${showPoints(row.points)} points`}</p>
      <table class="data-table season-table" aria-label="Results">
        <tbody>
          {season.events.map((event, i) => {
            const result = row.results.find((each) => each.event === i);
            return (
              <tr key={event.id}>
                <th scope="row">
                  <a href={eventAddress(event)}>
                    <bdi>{event.name || 'No longer kept'}</bdi>
                  </a>{' '}
                  <span class="small muted">{eventDate(event, season.now)}</span>
                </th>
                <td class={result && !result.dropped ? 'number' : 'number muted'}>
                  {result ? showPoints(result.points) + (result.dropped ? ', not counted' : '') : 'didn’t play'}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Dialog>
  );
}

function Controls({ season, reload }: { season: SeasonTable; reload: () => void }) {
  const [asking, ask] = useState<'change' | 'cancel'>();
  const [, run] = useAction();
  const close = () => ask(undefined);
  const cancel = () =>
    run(() => cancelSeason(season.id).then(() => navigate(season.group ? groupAddress(season.group.id) : '/g')));
  return (
    <div class="row">
      <button type="button" class="button small" onClick={() => ask('change')}>
        Change the season
      </button>
      <button type="button" class="button small" onClick={() => ask('cancel')}>
        Call it off
      </button>
      {asking === 'change' && (
        <SeasonForm
          season={season}
          now={season.now}
          onSubmit={(terms) => changeSeason(season.id, terms).finally(reload)}
          onClose={close}
        />
      )}
      {asking === 'cancel' && (
        <Confirm title="Call the season off?" action="Call it off" onConfirm={cancel} onClose={close}>
          It will have no table and no champion. Its challenges and match nights stay.
        </Confirm>
      )}
    </div>
  );
}
