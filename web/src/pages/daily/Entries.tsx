import type { ComponentChildren } from 'preact';
import { guest } from '../../net/guest';
import type { DailyEntry } from '../../protocol';
import { Name } from '../../race/Name';
import { clockTime } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { TableHead } from '../../ui/TableHead';
import '../../race/results/results.css';

interface Props<Entry> {
  label: string;
  /** Places that are left out between two entries show as a gap. */
  entries: readonly Entry[];
  /** The number of cards home that means a cleared deal. It is absent for totals over several days. */
  goal?: number;
  detail?: (entry: Entry) => string;
  action?: (entry: Entry) => ComponentChildren;
}

/** A table of daily results. */
export function Entries<Entry extends DailyEntry>({ label, entries, goal, detail, action }: Props<Entry>) {
  const you = guest.value?.id;
  const rowClass = ({ player, place }: Entry, before?: Entry) =>
    `${player === you ? 'you' : ''} ${before && before.place < place - 1 ? 'after-gap' : ''}`;
  return (
    <table class="data-table daily-entries" aria-label={label}>
      <TableHead places first="Player" numbers={['Home', 'Time']}>
        {action && <td />}
      </TableHead>
      <tbody>
        {entries.map((entry, i) => (
          <tr key={entry.player} class={rowClass(entry, entries[i - 1])}>
            <td>
              <span class="place" data-place={entry.home > 0 ? entry.place : undefined}>
                {entry.place}
              </span>
            </td>
            <th scope="row">
              <span class="racer">
                <Name label={entry.label} />
                {entry.player === you && <span class="muted small">you</span>}
                {entry.program && <span class="badge">program</span>}
              </span>
              {detail && <small class="muted">{detail(entry)}</small>}
            </th>
            <td class={entry.home === goal ? 'number cleared' : 'number'}>
              {entry.home === goal && <Icon name="flag" />} <b>{entry.home}</b>
            </td>
            <td class="number">{entry.home ? clockTime(entry.elapsedMs) : '–'}</td>
            {action && <td class="daily-action">{action(entry)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
