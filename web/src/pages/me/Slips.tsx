import { useState } from 'preact/hooks';
import { call, Refusal } from '../../net/http';
import { askReview, createRoom } from '../../net/rooms';
import type * as wire from '../../protocol';
import { raceAddress } from '../../race/results/kept';
import { useEnterRoom } from '../../race/useEnterRoom';
import { count, dateTime } from '../../ui/format';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';

const FIRST_SHOWN = 3;
/** Each review is seconds of the server's time, so one press asks for only a few. */
const REVIEWED_AT_ONCE = 3;

const keyOf = ({ code, race }: { code: string; race: number }) => `${code}/${race}`;

async function load() {
  const [{ slips }, { games }] = await Promise.all([
    call<wire.Slips>('GET', '/api/me/slips'),
    call<wire.Games>('GET', '/api/me/games?limit=20'),
  ]);
  const unwon = games.filter((game) => !(game.cleared || game.expired || game.noMoves || game.kind === 'practice'));
  return { slips, unwon };
}

/** A review lists a slip by itself. A game that is sealed, or was played under another id, is passed over. */
async function hasSlip({ code, race }: wire.Game, player: string): Promise<boolean> {
  try {
    return (await askReview(code, race, player)).moment?.cause === 'slip';
  } catch (error) {
    if (error instanceof Refusal && ['sealed', 'not-found', 'wrong-phase'].includes(error.code)) return false;
    throw error;
  }
}

/** Positions to try again, and a way to find more. It shows nothing to someone with no game to learn from. */
export function Slips({ player, version }: { player: string; version: string }) {
  const loaded = useLoad(load, '', version);
  const [reviewed, setReviewed] = useState<readonly string[]>([]);
  const [news, setNews] = useState('');
  const [showAll, setShowAll] = useState(false);
  const [looking, run] = useAction();
  const { slips = [], unwon = [] } = loaded.value ?? {};
  if (slips.length + unwon.length === 0) return null;
  const known = [...reviewed, ...slips.map(keyOf)];
  const next = unwon.filter((game) => !known.includes(keyOf(game))).slice(0, REVIEWED_AT_ONCE);
  const look = async () => {
    let [done, found] = [0, 0];
    try {
      for (const game of next) {
        setNews(`Going through game ${done + 1} of ${next.length}…`);
        if (await hasSlip(game, player)) found++;
        setReviewed((before) => [...before, keyOf(game)]);
        done++;
      }
    } finally {
      setNews(done ? `${found ? count(found, 'slip') : 'No slip'} found in ${count(done, 'game')}.` : '');
      loaded.reload();
    }
  };
  return (
    <section class="panel stack" aria-labelledby="slips">
      <h2 id="slips">Slips to try again</h2>
      <p class="muted small">Positions from your reviewed games that can be won without seeing the stock.</p>
      {slips.slice(0, showAll ? undefined : FIRST_SHOWN).map((slip) => (
        <SlipRow key={`${keyOf(slip)}/${slip.player}`} {...slip} />
      ))}
      <div class="row">
        {slips.length > FIRST_SHOWN && (
          <button type="button" class="button small" aria-expanded={showAll} onClick={() => setShowAll(!showAll)}>
            {showAll ? 'Fewer slips' : `All ${slips.length} slips`}
          </button>
        )}
        {next.length > 0 && (
          <button type="button" class="button small" disabled={looking} onClick={() => run(look)}>
            Look for slips in {count(next.length, 'recent game')}
          </button>
        )}
        <span class="muted small" aria-live="polite">
          {news}
        </span>
      </div>
    </section>
  );
}

function SlipRow({ code, race, player, after, variantName, endedAt, home }: wire.Slip) {
  const [busy, enter] = useEnterRoom();
  const playFrom = { code, race, player, after };
  return (
    <div class="row spread">
      <div>
        <a href={raceAddress({ watchCode: code, race }, 'review')}>
          {variantName}, with {home} home
        </a>
        <p class="muted small">{dateTime(endedAt)}</p>
      </div>
      <button type="button" class="button small" disabled={busy} onClick={() => enter(() => createRoom({ playFrom }))}>
        Try again
      </button>
    </div>
  );
}
