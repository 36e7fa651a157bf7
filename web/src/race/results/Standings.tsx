import type { Room } from '../../protocol';
import { clockTime, count } from '../../ui/format';
import { describeOutcome } from '../describe';
import { colourOf, Racer } from '../Racer';
import { StandingsHead } from './StandingsHead';
import './results.css';

export function Standings({ room, you }: { room: Room; you?: string }) {
  return (
    <table class="data-table standings" aria-label="Standings">
      <StandingsHead>
        <th scope="col" class="number wide-only">
          Moves
        </th>
      </StandingsHead>
      <tbody>
        {room.standings?.map((standing) => (
          <tr key={standing.player} class={standing.player === you ? 'you' : ''}>
            <td>
              <span class="place" data-place={standing.place}>
                {standing.place}
              </span>
            </td>
            <th scope="row">
              <Racer label={standing.label} bot={standing.bot} colour={colourOf(room, standing.player)} />
              <small class="muted">
                {describeOutcome(standing.outcome, room)}
                {standing.hints > 0 && ` · ${count(standing.hints, 'hint')}`}
              </small>
            </th>
            <td class="number">
              <b>{standing.home}</b>
            </td>
            <td class="number">{clockTime(standing.elapsedMs)}</td>
            <td class="number wide-only">{standing.moves}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
