import type { Room } from '../../protocol';
import { clockTime, count } from '../../ui/format';
import { TableHead } from '../../ui/TableHead';
import { describeOutcome } from '../endings';
import { hasScored, isScoreless, lanesOf } from '../lanes';
import { colourOf, Racer } from '../Racer';
import { useFold } from './useFold';
import './results.css';

/** The racers of a finished race, and any ghosts among them. Rows after the first `most` are folded away. */
export function Standings({ room, you, most = Infinity }: { room: Room; you?: string; most?: number }) {
  const lanes = lanesOf(room);
  const fold = useFold(lanes.length, most);
  // A race from before end reasons were kept scored by its places, whatever was home.
  const unplaced = isScoreless(lanes) && room.endReason !== undefined;
  const { hintsEach } = room.settings;
  const standings = new Map(room.standings?.map((standing) => [standing.player, standing]));
  const starts = new Set(lanes.map(({ startHome }) => startHome));
  const [sharedStart] = lanes.length > 1 && starts.size === 1 ? starts : [];
  return (
    <>
      <table class="data-table standings" aria-label="Standings">
        {sharedStart && <caption class="muted small">Everyone started with {sharedStart} home.</caption>}
        <TableHead places first="Player" numbers={['Home', 'Time']}>
          <th scope="col" class="number wide-only">
            Moves
          </th>
        </TableHead>
        <tbody>
          {lanes.map((lane, i) => {
            if (!fold.shows(i) && lane.id !== you) return null;
            const { hints = 0, moves = '–' } = standings.get(lane.id) ?? {};
            return (
              <tr key={lane.id} class={lane.id === you ? 'you' : ''}>
                <td>
                  <span class="place" data-place={hasScored(lane) ? i + 1 : undefined}>
                    {unplaced ? '–' : i + 1}
                  </span>
                </td>
                <th scope="row">
                  <Racer label={lane.label} bot={lane.bot} program={lane.program} colour={colourOf(room, lane.id)} />
                  <small class="muted">
                    {lane.ghost ? 'Ghost' : describeOutcome(lane, room)}
                    {!sharedStart && lane.startHome && ` · started with ${lane.startHome} home`}
                    {hints > 0 && ` · ${hintsEach ? `${hints} of ${count(hintsEach, 'hint')}` : count(hints, 'hint')}`}
                  </small>
                </th>
                <td class="number">
                  <b>{lane.best}</b>
                </td>
                <td class="number">{hasScored(lane) ? clockTime(lane.elapsedMs ?? 0) : '–'}</td>
                <td class="number wide-only">{moves}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {fold.button}
    </>
  );
}
