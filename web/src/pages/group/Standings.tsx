import { guest } from '../../net/guest';
import type { Season, SeasonRow } from '../../protocol';
import { Name } from '../../race/Name';
import { TableHead } from '../../ui/TableHead';
import { showPoints } from './words';
import '../../race/results/results.css';

interface Props {
  season: Season;
  rows: readonly SeasonRow[];
  /** If it is given, each name is a button. */
  onChoose?: (row: SeasonRow) => void;
}

/** A season's table, or a part of it. */
export function Standings({ season, rows, onChoose }: Props) {
  if (rows.length === 0) {
    const text = season.finished ? 'Nobody played.' : 'The table begins once a challenge or a match night is over.';
    return <p class="muted">{text}</p>;
  }
  return (
    <table class="data-table season-table" aria-label={season.name}>
      <TableHead places first="Player" numbers={['Played', 'Points']} />
      <tbody>
        {rows.map((row) => (
          <tr key={row.player} class={row.player === guest.value?.id ? 'you' : ''}>
            <td>
              <span class="place" data-place={row.place}>
                {row.place}
              </span>
            </td>
            <th scope="row">
              <span class="racer">
                {onChoose ? (
                  <button type="button" onClick={() => onChoose(row)}>
                    <Name label={row.label} />
                  </button>
                ) : (
                  <Name label={row.label} />
                )}
                {row.program && <span class="badge">program</span>}
              </span>
            </th>
            <td class="number">{row.results.length}</td>
            <td class="number">
              <b>{showPoints(row.points)}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
