import { useEffect, useRef } from 'preact/hooks';
import { call, Refusal } from '../../net/http';
import type * as wire from '../../protocol';
import { describeKeeping, raceAddress } from '../../race/results/kept';
import { clockTime, dateTime, ordinal } from '../../ui/format';
import { address } from '../../ui/navigate';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { TableHead } from './TableHead';

const pageSize = 20;
const kindNames: Partial<Record<wire.GameKind, string>> = { daily: 'Daily', practice: 'Unranked' };

/** All the reader's finished games. The page shown is in the address, so that Back from a game returns to it. */
export function Games({ server }: { server: wire.Server }) {
  const before = address.value.searchParams.get('before') ?? '';
  const query = new URLSearchParams({ limit: String(pageSize), before });
  const loaded = useLoad(() => call<wire.Games>('GET', `/api/me/games?${query}`), before);
  const { games, next } = loaded.value ?? {};
  const mistyped = loaded.error instanceof Refusal && loaded.error.code === 'bad-request';
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The link that turned the page is gone, and has taken the focus with it.
    if (before && games) heading.current?.focus();
  }, [games]);
  return (
    <section class="panel stack">
      <h2 ref={heading} tabIndex={-1}>
        History
      </h2>
      {mistyped ? <p role="alert">Your history has no such page.</p> : !games && <Pending {...loaded} />}
      {games?.length === 0 && (
        <p class="muted">{before ? 'There are no older games.' : 'You have finished no game yet.'}</p>
      )}
      {!!games?.length && (
        <table class="data-table me-table" aria-label="History">
          <TableHead first="Game" numbers={['Place', 'Home', 'Time']} />
          <tbody>
            {games.map((game) => (
              <GameRow
                key={`${game.code}/${game.race}`}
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
            <a class="button small" href="/me">
              Newest
            </a>
          ) : (
            <span />
          )}
          {next && (
            <a class="button small" href={`/me?${new URLSearchParams({ before: next })}`}>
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
        {expired ? name : <a href={raceAddress({ watchCode: code, race })}>{name}</a>}{' '}
        {home === cards && <span class="badge good">Cleared</span>}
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
