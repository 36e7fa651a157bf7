import { Fragment } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type * as wire from '../../protocol';
import { describeKeeping, raceAddress } from '../../race/results/kept';
import { clockTime, count, dateTime, ordinal } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { address } from '../../ui/navigate';
import { Pending } from '../../ui/Shell';
import { TableHead } from '../../ui/TableHead';
import { useLoad } from '../../ui/useLoad';
import { type Filter, withQuery } from './filter';
import { isBadRequest, loadGames } from './load';

const kindNames: Partial<Record<wire.GameKind, string>> = {
  daily: 'Daily',
  challenge: 'Challenge',
  practice: 'Unranked',
};

/** The finished games that a filter chooses. The page shown is in the address, so that Back from a game returns to it. */
export function Games({ server, filter, version }: { server: wire.Server; filter: Filter; version: string }) {
  const before = address.value.searchParams.get('before') ?? '';
  const loaded = useLoad(() => loadGames(filter, before), withQuery('/me', filter, { before }), version);
  const { games, next } = loaded.value ?? {};
  const mistyped = isBadRequest(loaded.error);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The link that turned the page is gone, and has taken the focus with it.
    if (before && games) heading.current?.focus();
  }, [before, !games]);
  if (games?.length === 0 && !before && !filter.variant && !filter.kind) return null;
  return (
    <section class="panel stack">
      <div class="row spread">
        <h2 ref={heading} tabIndex={-1}>
          History
        </h2>
        <a class="button small" href="/api/me/games.csv" download>
          <Icon name="download" /> All games as CSV
        </a>
      </div>
      {mistyped ? <p role="alert">Your history has no such page.</p> : !games && <Pending {...loaded} />}
      {games?.length === 0 && (
        <p class="muted">{before ? 'There are no older games.' : 'No finished games to show.'}</p>
      )}
      {!!games?.length && (
        <table class="data-table me-table" aria-label="History">
          <TableHead first="Game" numbers={['Place', 'Home', 'Time']} />
          <tbody>
            {games.map((game) => (
              <GameRow
                // Two merged guests may both have been in one race.
                key={`${game.code}/${game.race}/${game.place}`}
                game={game}
                variant={server.variants.find(({ id }) => id === game.variant)}
              />
            ))}
          </tbody>
        </table>
      )}
      {(before || next) && (
        <nav class="row spread" aria-label="Pages of your history">
          {before ? (
            <a class="button small" href={withQuery('/me', filter)}>
              Newest
            </a>
          ) : (
            <span />
          )}
          {next && (
            <a class="button small" href={withQuery('/me', filter, { before: next })}>
              Older
            </a>
          )}
        </nav>
      )}
      {games?.some(({ expired }) => expired) && (
        <p class="muted small">
          {server.keepResultsSeconds && describeKeeping(server.keepResultsSeconds)} An expired game stays in your
          history and statistics.
        </p>
      )}
    </section>
  );
}

/** `variant` is absent for custom rules, where the number of cards in the deal is unknown. */
function GameRow({ game, variant }: { game: wire.Game; variant?: wire.Variant }) {
  const { code, race, kind, endedAt, home, elapsedMs, place, players, expired } = game;
  const name = variant?.name ?? 'Custom';
  const cards = variant && variant.rules.decks * 52;
  const placing = home ? `${ordinal(place)} of ${players}` : 'No score';
  return (
    <tr>
      <th scope="row">
        {expired ? name : <a href={raceAddress({ watchCode: code, race })}>{name}</a>} <Marks {...game} />
        <p class="muted small regular">
          {dateTime(endedAt)}
          {expired && ' · Replay expired'}
        </p>
      </th>
      <td class="number">{players > 1 ? placing : (kindNames[kind] ?? 'Alone')}</td>
      <td class="number">
        {home}
        {cards && <span class="muted"> / {cards}</span>}
      </td>
      <td class="number">{home ? clockTime(elapsedMs) : '–'}</td>
    </tr>
  );
}

/** How a game went, and then whatever keeps it from setting a record. */
function Marks({ kind, won, cleared, hints, startHome, noMoves }: wire.Game) {
  const outcome = cleared ? 'Cleared' : won && 'Won';
  const caveats = [
    kind === 'practice' && 'Practice',
    hints && count(hints, 'hint'),
    startHome && `Head start of ${startHome}`,
    noMoves && 'No moves',
  ];
  return (
    <>
      {outcome && <span class="badge good">{outcome}</span>}
      {caveats.map(
        (caveat) =>
          !!caveat && (
            <Fragment key={caveat}>
              {' '}
              <span class="badge">{caveat}</span>
            </Fragment>
          ),
      )}
    </>
  );
}
