import { useState } from 'preact/hooks';
import { Name } from '../../race/Name';
import { Icon } from '../../ui/Icon';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { getPast, getSeasons, seasonAddress } from './api';
import { GroupEvents } from './Events';
import type { View } from './view';
import { names, seasonDates } from './words';

/** Shows a list's latest page, or an earlier one that the reader has turned to. */
function usePages<Page extends { next?: number }>(
  latest: Page,
  load: (before: number) => Promise<Page>,
  version: number,
) {
  const [turned, setTurned] = useState<number[]>([]);
  const before = turned.at(-1);
  const loaded = useLoad(async () => (before ? load(before) : undefined), `${before}`, `${version}`);
  const page = before ? loaded.value : latest;
  const next = page?.next;
  const buttons = (before || next) && (
    <div class="row">
      {!page && <Pending {...loaded} />}
      {before && (
        <button type="button" class="button small" onClick={() => setTurned(turned.slice(0, -1))}>
          Later
        </button>
      )}
      {next && (
        <button type="button" class="button small" onClick={() => setTurned([...turned, next])}>
          Earlier
        </button>
      )}
    </div>
  );
  return [page, buttons] as const;
}

/** The champions of finished seasons, and the winners of finished events. */
export function PastWinners(view: View) {
  const { club, invite } = view;
  const [seasons, seasonButtons] = usePages(club.seasons, (before) => getSeasons(club.id, before, invite), club.now);
  const [past, pastButtons] = usePages(club.past, (before) => getPast(club.id, before, invite), club.now);
  const champions = seasons?.seasons.filter(({ finished }) => finished) ?? [];
  if (club.past.events.length === 0 && !club.seasons.seasons.some(({ finished }) => finished)) return null;
  return (
    <section class="panel stack">
      <h2>Past winners</h2>
      {champions.length > 0 && (
        <ul class="plain-list group-list group-champions" aria-label="Finished seasons">
          {champions.map((season) => (
            <li key={season.id}>
              <Icon name="crown" />
              <a href={seasonAddress(season.id, invite)}>
                <Name label={season.name} />
                <small>{season.champions ? `Won by ${names(season.champions)}` : 'Nobody played'}</small>
                <small class="muted">{seasonDates(season)}</small>
              </a>
            </li>
          ))}
        </ul>
      )}
      {seasonButtons}
      {!!past?.events.length && <GroupEvents {...view} label="Finished events" events={past.events} />}
      {pastButtons}
    </section>
  );
}
