import { useState } from 'preact/hooks';
import type { MonthFigures } from '../../protocol';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { decimal, monthName, whole, winRate, withoutGaps } from './numbers';

const MOST_SHOWN = 12;
const LEAST_SHOWN = 6;

interface Measure {
  name: string;
  unit?: string;
  of: (month: MonthFigures) => number | undefined;
}

const cardsHome: Measure = { name: 'Cards home', of: ({ averageHome }) => averageHome };
const measures: Measure[] = [
  cardsHome,
  { name: 'Win rate', unit: '%', of: winRate },
  { name: 'Games', of: ({ played }) => played },
];

/** All of a month's figures, for those who can't see the bars and for a pointer that rests on one. */
function describe(figures: MonthFigures): string {
  const { month, played, won, averageHome } = figures;
  const name = monthName(month, { month: 'long', year: 'numeric' });
  if (!played) return `${name}: no games`;
  const home = averageHome === undefined ? '' : `, ${decimal(averageHome)} cards home on average`;
  return `${name}: ${count(played, 'game')}, ${whole(won)} won (${winRate(figures)}%)${home}`;
}

/** A bar for each month, a year at a time. Every year has the same scale. */
export function Months({ months }: { months: MonthFigures[] }) {
  const [measure, setMeasure] = useState(cardsHome);
  const [yearsBack, setYearsBack] = useState(0);
  const all = withoutGaps(months, LEAST_SHOWN);
  const start = Math.max(0, all.length - MOST_SHOWN * (yearsBack + 1));
  const shown = all.slice(start, start + MOST_SHOWN);
  const top = Math.max(1, ...months.map((month) => measure.of(month) ?? 0));
  const span = [shown[0], shown.at(-1)].map((end) => end && monthName(end.month, { month: 'short', year: 'numeric' }));
  const turn = (name: string, icon: 'back' | 'forward', years: number, possible: boolean) =>
    all.length > MOST_SHOWN && (
      <button
        type="button"
        class="button small"
        aria-label={name}
        aria-disabled={!possible}
        onClick={() => possible && setYearsBack(yearsBack + years)}
      >
        <Icon name={icon} />
      </button>
    );
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2>By month</h2>
        <fieldset class="row" aria-label="What the chart shows">
          {measures.map((each) => (
            <button
              key={each.name}
              type="button"
              class="button small"
              aria-pressed={each === measure}
              onClick={() => setMeasure(each)}
            >
              {each.name}
            </button>
          ))}
        </fieldset>
      </div>
      <ol class="me-months plain-list numeric" aria-label="By month">
        {shown.map((figures) => {
          const value = figures.played ? measure.of(figures) : undefined;
          return (
            <li key={figures.month}>
              <span class="visually-hidden">{describe(figures)}</span>
              <div aria-hidden="true" title={describe(figures)}>
                <b>{value !== undefined && `${Math.round(value)}${measure.unit ?? ''}`}</b>
                {value !== undefined && <i style={{ '--share': value / top }} />}
                <span>{monthName(figures.month, { month: 'short' })}</span>
              </div>
            </li>
          );
        })}
      </ol>
      <div class="me-years">
        {turn('Earlier months', 'back', 1, start > 0)}
        <p class="muted small" aria-live="polite">
          {span.join(' to ')}
        </p>
        {turn('Later months', 'forward', -1, yearsBack > 0)}
      </div>
    </section>
  );
}
