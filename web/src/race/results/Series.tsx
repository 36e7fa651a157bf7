import type { Room } from '../../protocol';
import { ordinal } from '../../ui/format';
import { TableHead } from '../../ui/TableHead';
import { colourOf, Racer } from '../Racer';
import { raceAddress } from './kept';
import { foldedRows, useFold } from './useFold';

/** The running score, and the way to each race so far. A solo room has no series. */
export function Series({ room, you }: { room: Room; you: string }) {
  const finished = room.phase === 'finished' ? room.race : room.race - 1;
  const scored = [...room.players, ...room.watchers.filter(({ points }) => points > 0)];
  scored.sort((a, b) => b.points - a.points || b.wins - a.wins);
  const fold = useFold(scored.length, foldedRows);
  if (room.race === 1 || room.settings.seats === 1) return null;
  const shown = scored.filter(({ id }, i) => fold.shows(i) || id === you);
  const placeOf = (points: number, wins: number) => 1 + scored.findIndex((p) => p.points === points && p.wins === wins);
  return (
    <section class="panel stack">
      <h2>Series</h2>
      <table class="data-table series" aria-label="Series">
        <TableHead first="Player" numbers={['Wins', 'Points']} />
        <tbody>
          {shown.map(({ id, label, bot, program, wins, points }, row) => (
            <tr key={id} class={id === you ? 'you' : ''}>
              <th scope="row">
                <Racer label={label} bot={bot} program={program} colour={colourOf(room, id)} />
                {!fold.shows(row) && <small class="muted">{ordinal(placeOf(points, wins))} place</small>}
              </th>
              <td class="number">{wins}</td>
              <td class="number">
                <b>{points}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {fold.button}
      <p class="muted small">A point for each rival beaten.</p>
      <RaceLinks watchCode={room.watchCode} races={finished} target="_blank" />
    </section>
  );
}

export function RaceLinks({ watchCode, races, target }: { watchCode: string; races: number; target?: string }) {
  return (
    <nav class="row" aria-label="Races of this room">
      {Array.from({ length: races }, (_, i) => (
        <a key={i} class="button small" href={raceAddress({ watchCode, race: i + 1 })} target={target}>
          Race {i + 1}
        </a>
      ))}
    </nav>
  );
}
