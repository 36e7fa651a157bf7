import { call } from '../../net/http';
import type * as wire from '../../protocol';
import { clockTime } from '../../ui/format';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { TableHead } from './TableHead';

export function Statistics() {
  const loaded = useLoad(() => call<wire.Statistics>('GET', '/api/me/statistics'));
  const variants = loaded.value?.variants;
  return (
    <section class="panel stack">
      <h2>Statistics</h2>
      {!variants && <Pending {...loaded} />}
      {variants?.length === 0 && <p class="muted">Every finished game in which you made a move counts here.</p>}
      {!!variants?.length && (
        <table class="data-table me-table" aria-label="Statistics">
          <TableHead first="Game" numbers={['Played', 'Won', 'Best time', 'Most home']} />
          <tbody>
            {variants.map(({ variant, variantName, played, won, bestMs, bestHome }) => (
              <tr key={variant}>
                <th scope="row">{variantName}</th>
                <td class="number">{played}</td>
                <td class="number">{won}</td>
                <td class="number">{won ? clockTime(bestMs ?? 0) : '–'}</td>
                <td class="number">{bestHome}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
