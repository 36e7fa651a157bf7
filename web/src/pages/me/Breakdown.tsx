import type { Figures } from '../../protocol';
import { clockTime } from '../../ui/format';
import { TableHead } from '../../ui/TableHead';
import { decimal, NONE, whole, winRate } from './numbers';

export interface Part {
  name: string;
  /** Narrows the page to this part. The undated games have no such address, and no streaks. */
  href?: string;
  figures: Figures;
}

/** The figures of each game, or of each kind. One part alone would only repeat the total, so it shows nothing. */
export function Breakdown({ title, first, parts }: { title: string; first: string; parts: Part[] }) {
  if (parts.length < 2) return null;
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      <table class="data-table me-table me-parts" aria-label={title}>
        <TableHead
          first={first}
          numbers={['Played', 'Win rate', 'Streak / best', 'Avg. home', 'Best time', 'Median time']}
        />
        <tbody>
          {parts.map(({ name, href, figures }) => (
            <tr key={name}>
              <th scope="row">{href ? <a href={href}>{name}</a> : name}</th>
              <td class="number">{whole(figures.played)}</td>
              <td class="number">{winRate(figures)}%</td>
              <td class="number">{href ? `${figures.streak} / ${figures.bestStreak}` : NONE}</td>
              <td class="number">{decimal(figures.averageHome)}</td>
              <td class="number">{figures.times ? clockTime(figures.times.bestMs) : NONE}</td>
              <td class="number">{figures.times ? clockTime(figures.times.medianMs) : NONE}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
