import { useState } from 'preact/hooks';
import { call } from '../../net/http';
import type * as wire from '../../protocol';
import { Pending } from '../../ui/Shell';
import { TableHead } from '../../ui/TableHead';
import { useLoad } from '../../ui/useLoad';
import { whole } from './numbers';

const FIRST_SHOWN = 5;

/** Head-to-head scores. It shows nothing to someone who has raced nobody. */
export function Rivals({ version }: { version: string }) {
  const loaded = useLoad(() => call<wire.Rivals>('GET', '/api/me/rivals'), '', version);
  const [showAll, setShowAll] = useState(false);
  const rivals = loaded.value?.rivals ?? [];
  if (rivals.length === 0 && !loaded.error) return null;
  return (
    <section class="panel stack">
      <h2>Head to head</h2>
      {loaded.value ? (
        <table class="data-table me-rivals" aria-label="Head to head">
          <TableHead first="Rival" numbers={['You won', 'They won']} />
          <tbody>
            {rivals.slice(0, showAll ? undefined : FIRST_SHOWN).map((rival) => (
              <RivalRow key={rival.player} {...rival} />
            ))}
          </tbody>
        </table>
      ) : (
        <Pending {...loaded} />
      )}
      {rivals.length > FIRST_SHOWN && (
        <button type="button" class="button small" aria-expanded={showAll} onClick={() => setShowAll(!showAll)}>
          {showAll ? 'Show fewer' : `Show ${rivals.length - FIRST_SHOWN} more`}
        </button>
      )}
    </section>
  );
}

function RivalRow({ label, program, won, lost, lastAt }: wire.Rival) {
  return (
    <tr>
      <th scope="row">
        <bdi>{label}</bdi> {program && <span class="badge">program</span>}
        <p class="muted small regular">
          Last raced {new Date(lastAt).toLocaleDateString(undefined, { dateStyle: 'medium' })}
        </p>
      </th>
      <td class={`number ${won > lost ? 'me-ahead' : ''}`}>{whole(won)}</td>
      <td class={`number ${lost > won ? 'me-ahead' : ''}`}>{whole(lost)}</td>
    </tr>
  );
}
