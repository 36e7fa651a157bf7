import type { Server, Summary } from '../../protocol';
import { Select } from '../../ui/fields';
import { navigate } from '../../ui/navigate';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { Breakdown } from './Breakdown';
import { Definitions } from './Definitions';
import { type Filter, kindNames, kinds, variantIds, variantName, withQuery } from './filter';
import { Headline } from './Headline';
import { loadSummary } from './load';
import { Months } from './Months';
import { whole } from './numbers';

/** The figures of the games that a filter chooses. A new `version` loads them again. */
export function Progress({ server, filter, version }: { server: Server; filter: Filter; version: string }) {
  const chosen = withQuery('/me', filter);
  // The last figures stay in sight until the next have come, so that the page doesn't jump at each choice.
  const loaded = useLoad(async () => ({ filter, summary: await loadSummary(filter) }), '', `${chosen} ${version}`);
  if (!loaded.value) return <Pending {...loaded} />;
  const { summary, filter: shown } = loaded.value;
  if (!shown.variant && !shown.kind && summary.total.played + summary.uncounted === 0) return <NoGames />;
  return (
    <>
      <Filters filter={filter} server={server} />
      {loaded.error ? <Pending {...loaded} /> : <Figures summary={summary} filter={shown} server={server} />}
      <Definitions timeZone={summary.timeZone} />
    </>
  );
}

export function NoGames() {
  return (
    <section class="panel stack me-empty">
      <h2>Nothing yet</h2>
      <p class="muted">
        Finish a game, and your win rate, streaks, best times and rivals gather here, with a replay of every game.
      </p>
      <div class="row fill">
        <a class="button primary" href="/?play">
          Play a game
        </a>
        <a class="button" href="/daily">
          Try the daily
        </a>
      </div>
      <p class="muted small">
        Played on another device? <a href="/me/account">Sign in</a> to find your games.
      </p>
    </section>
  );
}

function Filters({ filter, server }: { filter: Filter; server: Server }) {
  const choose = (change: Partial<Filter>) => navigate(withQuery('/me', { ...filter, ...change }), { replace: true });
  return (
    <div class="fields me-filters">
      <Select
        label="Game"
        value={filter.variant}
        options={['', ...variantIds(server)]}
        name={(id) => (id ? variantName(server, id) : 'All games')}
        onChange={(variant) => choose({ variant })}
      />
      <Select<Filter['kind']>
        label="Kind"
        value={filter.kind}
        options={['', ...kinds]}
        name={(kind) => (kind ? kindNames[kind] : 'All kinds')}
        onChange={(kind) => choose({ kind })}
      />
    </div>
  );
}

function Figures({ summary, filter, server }: { summary: Summary; filter: Filter; server: Server }) {
  const { total, months, undated, uncounted } = summary;
  const uncountedText = 'Practice and games without a move are listed, but count in no figures.';
  if (total.played === 0) return uncounted > 0 ? <p class="notice">{uncountedText}</p> : null;
  const href = (change: Partial<Filter>) => withQuery('/me', { ...filter, ...change });
  return (
    <>
      <Headline summary={summary} server={server} />
      {undated > 0 && (
        <p class="muted small">
          These include {whole(undated)} earlier {undated === 1 ? 'game' : 'games'} with only a score left, and so no
          place in the history, the chart or a streak.
        </p>
      )}
      {months.length > 0 && <Months key={href({})} months={months} />}
      <Breakdown
        title="By game"
        first="Game"
        parts={summary.variants.map(({ variant, variantName, figures }) => ({
          name: variantName,
          href: href({ variant }),
          figures,
        }))}
      />
      <Breakdown
        title="By kind"
        first="Kind"
        parts={summary.kinds.map(({ kind, figures }) =>
          kind ? { name: kindNames[kind], href: href({ kind }), figures } : { name: 'Earlier games', figures },
        )}
      />
    </>
  );
}
