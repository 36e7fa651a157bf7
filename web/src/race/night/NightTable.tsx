import type { Night, Player } from '../../protocol';
import { Name } from '../Name';
import { raceAddress } from '../results/kept';
import '../results/results.css';
import './night.css';

interface Props {
  night: Night;
  you?: string;
  /** Those in the room, so that two of one name are numbered as they are on the rest of its page. */
  people?: Player[];
  /** Applies to the links to the rounds. */
  target?: string;
}

/** A night's table so far, with each round leading to its race. */
export function NightTable({ night, you, people = [], target }: Props) {
  const rounds = Array.from({ length: night.played }, (_, i) => i + 1);
  const title = night.endedAt ? 'Final table' : `Table after round ${night.played}`;
  if (night.table.length === 0) return null;
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      <div class="night-table">
        <table class="data-table" aria-label={title}>
          <thead>
            <tr>
              <th scope="col" colSpan={2}>
                Player
              </th>
              <th scope="col" class="number">
                Points
              </th>
              {rounds.map((race) => (
                <th key={race} scope="col" class="number">
                  <a href={raceAddress({ watchCode: night.id, race })} target={target} aria-label={`Round ${race}`}>
                    R{race}
                  </a>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {night.table.map(({ place, player, label, program, points, scores }) => (
              <tr key={player} class={player === you ? 'you' : ''}>
                <td>
                  <span class="place" data-place={place}>
                    {place}
                  </span>
                </td>
                <th scope="row">
                  <span class="racer">
                    <Name label={people.find(({ id }) => id === player)?.label ?? label} />
                    {program && <span class="badge">program</span>}
                  </span>
                </th>
                <td class="number">
                  <b>{points}</b>
                </td>
                {rounds.map((each) => (
                  <td key={each} class="number muted">
                    {scores.find(({ round }) => round === each)?.points ?? '–'}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="muted small">{scoring}</p>
    </section>
  );
}

export const scoring =
  'A round is worth up to 100 points: the share of the others in it that you beat, where a tie counts half.';
