import { call } from '../../net/http';
import type * as wire from '../../protocol';
import { clockTime, dateTime, ordinal } from '../../ui/format';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';

function Head({ first, numbers }: { first: string; numbers: string[] }) {
  return (
    <thead>
      <tr>
        <th scope="col">{first}</th>
        {numbers.map((name) => (
          <th key={name} scope="col" class="number">
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function Statistics() {
  const loaded = useLoad(() => call<wire.Statistics>('GET', '/api/me/statistics'));
  const variants = loaded.value?.variants;
  return (
    <section class="panel stack">
      <h2>Statistics</h2>
      {!variants && <Pending {...loaded} />}
      {variants?.length === 0 && <p class="muted">Every finished game in which you made a move counts here.</p>}
      {!!variants?.length && (
        <table class="data-table" aria-label="Statistics">
          <Head first="Game" numbers={['Played', 'Won', 'Best time', 'Most home']} />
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

export function RecentRaces() {
  const loaded = useLoad(() => call<wire.RecentRaces>('GET', '/api/me/races'));
  const races = loaded.value?.races;
  return (
    <section class="panel stack">
      <h2>Recent races</h2>
      {!races && <Pending {...loaded} />}
      {races?.length === 0 && <p class="muted">You have finished none yet.</p>}
      {!!races?.length && (
        <table class="data-table" aria-label="Recent races">
          <Head first="Race" numbers={['Place', 'Home', 'Time']} />
          <tbody>
            {races.map(({ code, race, variantName, daily, endedAt, players, goal, result }) => (
              <tr key={`${code}/${race}`}>
                <th scope="row">
                  <a href={`/r/${code}/races/${race}`}>{variantName}</a>{' '}
                  {result.outcome === 'cleared' && <span class="badge good">Cleared</span>}
                  <p class="muted small regular">{dateTime(endedAt)}</p>
                </th>
                <td class="number">
                  {players > 1 ? `${ordinal(result.place)} of ${players}` : daily ? 'Daily' : 'Alone'}
                </td>
                <td class="number">
                  {result.home}
                  <span class="muted wide-only"> / {goal}</span>
                </td>
                <td class="number">{clockTime(result.elapsedMs)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
