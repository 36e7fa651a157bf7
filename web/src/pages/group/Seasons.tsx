import { useState } from 'preact/hooks';
import { guest } from '../../net/guest';
import type { Season } from '../../protocol';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { getSeason, seasonAddress, startSeason } from './api';
import { SeasonForm } from './SeasonForm';
import { Standings } from './Standings';
import type { View } from './view';
import { seasonState } from './words';

const placesShown = 5;

/** The seasons that are running or coming, each with the head of its table, and an organiser's way to start one. */
export function Seasons(view: View) {
  const { club, organises, reload } = view;
  const [starting, setStarting] = useState(false);
  const seasons = club.seasons.seasons.filter(({ finished }) => !finished).reverse();
  if (seasons.length === 0 && !organises) return null;
  return (
    <section class="panel stack">
      {seasons.map((season) => (
        <SeasonHead key={season.id} {...view} season={season} />
      ))}
      {seasons.length === 0 && (
        <>
          <h2>Season</h2>
          <p class="muted">
            A season adds up the challenges and match nights between two dates, and crowns a champion.
          </p>
        </>
      )}
      {organises && (
        <div class="row fill">
          <button type="button" class="button" onClick={() => setStarting(true)}>
            New season
          </button>
        </div>
      )}
      {starting && (
        <SeasonForm
          now={club.now}
          onSubmit={(terms) => startSeason(club.id, terms).finally(reload)}
          onClose={() => setStarting(false)}
        />
      )}
    </section>
  );
}

function SeasonHead({ club, invite, season }: View & { season: Season }) {
  const loaded = useLoad(() => getSeason(season.id, invite), '', `${club.now}`);
  const table = loaded.value?.table;
  const rows = table?.filter(({ player }, i) => i < placesShown || player === guest.value?.id);
  return (
    <>
      <div>
        <h2 class="group-season">
          <a href={seasonAddress(season.id, invite)}>
            <bdi>{season.name}</bdi> ›
          </a>
        </h2>
        <p class="small muted">{seasonState(loaded.value ?? season, club.now)}</p>
      </div>
      {!rows && <Pending {...loaded} />}
      {rows && <Standings season={season} rows={rows} />}
    </>
  );
}
