import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import type { Day } from './useDay';

/** How far the day's players got, with the reader's own bar marked. */
export function Histogram({ day: { histogram, goal, you, entries } }: { day: Day }) {
  const most = Math.max(...histogram.map((bar) => bar.count));
  const cleared = histogram.at(-1)?.count ?? 0;
  const labelEvery = histogram.length > 9 ? 2 : 1;
  return (
    <section class="panel stack">
      <h2>
        Cards home <span class="small muted">{`${cleared} of ${entries} cleared the deal`}</span>
      </h2>
      <ol class="plain-list daily-histogram" aria-label="Players by cards home">
        {histogram.map(({ from, to, count: players }, i) => {
          const own = you !== undefined && you.home >= from && you.home <= to;
          return (
            <li key={from} class={own ? 'you' : ''}>
              <span class="visually-hidden">
                {from === goal ? 'Cleared' : `${from} to ${to} cards`}: {count(players, 'player')}
                {own && ', you among them'}
              </span>
              <span aria-hidden="true">
                {own && <b>You</b>}
                {players > 0 && new Intl.NumberFormat(undefined, { notation: 'compact' }).format(players)}
              </span>
              <i style={{ height: `${(6 * players) / most}rem` }} />
              <small aria-hidden="true">{from === goal ? <Icon name="flag" /> : i % labelEvery === 0 && from}</small>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
