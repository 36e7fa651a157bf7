import type { Server, Summary } from '../../protocol';
import { Select } from '../../ui/fields';
import { navigate } from '../../ui/navigate';
import { Pending } from '../../ui/Shell';
import { type Loaded, useLoad } from '../../ui/useLoad';
import { Breakdown } from './Breakdown';
import { Definitions } from './Definitions';
import { type Filter, kindNames, kinds, variantIds, variantName, withQuery } from './filter';
import { Headline } from './Headline';
import { loadSummary } from './load';
import { Months } from './Months';
import { whole } from './numbers';

export type LoadedSummary = Loaded<{ filter: Filter; summary: Summary } | undefined>;

/** The summary of a player's games that a filter chooses. A new `version` loads it again. */
export function useSummary(player: string | undefined, filter: Filter, version: string): LoadedSummary {
  const load = async () => (player ? { filter, summary: await loadSummary(filter) } : undefined);
  // The last figures stay in sight until the next have come, so that the page doesn't jump at each choice.
  return useLoad(load, player, `${withQuery('/me', filter)} ${version}`);
}

function isEmpty({ filter, summary }: { filter: Filter; summary: Summary }): boolean {
  return !filter.variant && !filter.kind && summary.total.played + summary.uncounted === 0;
}

/** The main figures, and the choice of the games that they count. */
export function MainFigures({ server, filter, loaded }: { server: Server; filter: Filter; loaded: LoadedSummary }) {
  if (!loaded.value || isEmpty(loaded.value)) return null;
  const { summary } = loaded.value;
  return (
    <>
      <Filters filter={filter} server={server} />
      {!loaded.error && summary.total.played > 0 && <Headline summary={summary} server={server} />}
    </>
  );
}

/** The rest of the figures. */
export function Progress({ loaded }: { loaded: LoadedSummary }) {
  if (!loaded.value) return <Pending {...loaded} />;
  if (isEmpty(loaded.value)) return <NoGames />;
  return (
    <>
      {loaded.error ? <Pending {...loaded} /> : <Figures {...loaded.value} />}
      <Definitions timeZone={loaded.value.summary.timeZone} />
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

function Figures({ summary, filter }: { summary: Summary; filter: Filter }) {
  const { total, months, undated, uncounted } = summary;
  const uncountedText = 'Practice and games without a move are listed, but count in no figures.';
  if (total.played === 0) return uncounted > 0 ? <p class="notice">{uncountedText}</p> : null;
  const href = (change: Partial<Filter>) => withQuery('/me', { ...filter, ...change });
  return (
    <>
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
