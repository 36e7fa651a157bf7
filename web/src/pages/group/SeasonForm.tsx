import { useState } from 'preact/hooks';
import type { Season, SeasonTerms } from '../../protocol';
import { Dialog } from '../../ui/Dialog';
import { Select } from '../../ui/fields';
import { messageOf } from '../../ui/toast';
import { useAction } from '../../ui/useAction';
import { ownTimeZone } from './api';
import { localDate } from './words';

interface Props {
  /** The season to change. Without one, the form offers one in which four weekly challenges close. */
  season?: Season;
  now: number;
  onSubmit: (terms: SeasonTerms) => Promise<unknown>;
  onClose: () => void;
}

const bests = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50];

/** Asks for a season's terms. Its days are those of whoever starts it. */
export function SeasonForm({ season, now, onSubmit, onClose }: Props) {
  const [busy, run] = useAction();
  const [problem, setProblem] = useState<string>();
  // Most of the four weeks are in the month of their middle.
  const month = new Date(localDate(now, 14)).toLocaleDateString('en-GB', {
    month: 'long',
    year: 'numeric',
    timeZone: 'UTC',
  });
  const [terms, setTerms] = useState({
    name: season?.name ?? `${month} season`,
    from: season?.from ?? localDate(now),
    to: season?.to ?? localDate(now, 28),
    timeZone: season?.timeZone ?? ownTimeZone(),
    best: season?.best ?? 3,
  });
  const field = (label: string, key: 'name' | 'from' | 'to') => (
    <label class="field">
      <span>{label}</span>
      <input
        {...(key === 'name' ? { type: 'text' } : { type: 'date' })}
        value={terms[key]}
        autoComplete="off"
        required
        onInput={({ currentTarget: { value } }) => setTerms((old) => ({ ...old, [key]: value }))}
      />
    </label>
  );
  return (
    <Dialog title={season ? 'Change the season' : 'New season'} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          run(() => onSubmit(terms).then(onClose, (error: unknown) => setProblem(messageOf(error))));
        }}
      >
        {field('Name', 'name')}
        <div class="season-days">
          {field('First day', 'from')}
          {field('Last day', 'to')}
        </div>
        <p class="small muted">
          It takes the challenges that close and the match nights that start on those days, by the clock in{' '}
          {terms.timeZone.replaceAll('_', ' ')}.
        </p>
        <Select
          label="Results that count for each member"
          value={terms.best}
          options={bests}
          name={(best) => (best ? `Their best ${best}` : 'All of them')}
          onChange={(best) => setTerms({ ...terms, best })}
        />
        <p class="small muted">Count fewer than there will be, and missing a week does no harm.</p>
        {problem && (
          <p class="error" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="button primary" disabled={busy}>
          {season ? 'Save' : 'Start the season'}
        </button>
      </form>
    </Dialog>
  );
}
