import { useRef } from 'preact/hooks';
import type { ChallengeRow, DealResult } from '../../protocol';
import { Name } from '../../race/Name';
import { clockTime } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { TableHead } from '../../ui/TableHead';
import { challengePath, runAddress } from './api';
import { pageSize, type Shown } from './useChallenge';
import { describePoints } from './words';
import '../../race/results/results.css';

/** A page of the table, with the reader's own row beneath it if that is on another. */
export function Table({ challenge, onPage }: { challenge: Shown; onPage: (offset: number) => void }) {
  const { id, table, you, rounds, entrants, offset, over } = challenge;
  const apart = you && !table.some(({ player }) => player === you.player);
  const title = over ? 'Final table' : 'Table so far';
  const panel = useRef<HTMLElement>(null);
  // The buttons are beneath the rows, and a page is read from its top.
  const turnTo = (offset: number) => {
    panel.current?.scrollIntoView();
    onPage(offset);
  };
  return (
    <section class="panel stack" ref={panel}>
      <div class="row spread">
        <h2>{title}</h2>
        {entrants > 0 && (
          <a class="button small" href={`${challengePath(id)}/table.csv`} download>
            <Icon name="download" /> CSV
          </a>
        )}
      </div>
      {entrants === 0 ? (
        <p>{over ? 'Nobody played.' : 'Nobody has finished a deal yet. Results show here as they come in.'}</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll to the later deals.
        <section class="challenge-scroll" tabIndex={0} aria-label="Results by deal">
          <table class="data-table challenge-table" aria-label={title}>
            <TableHead
              first="Player"
              numbers={['Points', ...rounds.map(({ deal }) => (rounds.length > 1 ? `Deal ${deal}` : 'Cards home'))]}
            />
            <tbody>
              {[...table, ...(apart ? [you] : [])].map((row) => (
                <Row key={row.player} challenge={challenge} row={row} apart={row === you} />
              ))}
            </tbody>
          </table>
        </section>
      )}
      {(entrants > pageSize || offset > 0) && (
        <nav class="row spread" aria-label="Pages of the table">
          <button type="button" class="button small" disabled={offset === 0} onClick={() => turnTo(offset - pageSize)}>
            Higher
          </button>
          <span class="muted small">
            {offset + 1}–{offset + table.length} of {entrants}
          </span>
          <button
            type="button"
            class="button small"
            disabled={offset + pageSize >= entrants}
            onClick={() => turnTo(offset + pageSize)}
          >
            Lower
          </button>
        </nav>
      )}
      <p class="muted small">{describePoints(challenge)}</p>
    </section>
  );
}

function Row({ challenge, row, apart }: { challenge: Shown; row: ChallengeRow; apart: boolean }) {
  const own = row.player === challenge.you?.player;
  return (
    <tr class={`${own ? 'you' : ''} ${apart ? 'apart' : ''}`}>
      <th scope="row">
        <span class="racer">
          <span class="place" data-place={row.place}>
            {row.place}
          </span>
          <Name label={row.label} />
          {own && <span class="muted small wide-only">you</span>}
          {row.program && <span class="badge">program</span>}
        </span>
      </th>
      <td class="number challenge-points">{row.points}</td>
      {challenge.rounds.map(({ deal }) => {
        const result = row.results.find((each) => each.deal === deal);
        const text = result ? <Result result={result} challenge={challenge} /> : '–';
        return (
          <td key={deal} class="number">
            {result?.home && challenge.over ? <a href={runAddress(challenge.id, deal, row.player)}>{text}</a> : text}
          </td>
        );
      })}
    </tr>
  );
}

function Result({ result: { home, elapsedMs, points, dropped }, challenge }: { result: DealResult; challenge: Shown }) {
  const earned = `${points} pt${points === 1 ? '' : 's'}`;
  return (
    <>
      {home === challenge.goal && <Icon name="flag" />} <b>{home}</b>
      {home > 0 && (
        <span class="small challenge-elapsed">
          {' '}
          <span class="wide-only">in</span> {clockTime(elapsedMs)}
        </span>
      )}
      {challenge.deals > 1 && (
        <small class="muted">
          {dropped ? <s>{earned}</s> : earned}
          {dropped && <span class="visually-hidden">, not counted</span>}
        </small>
      )}
    </>
  );
}
