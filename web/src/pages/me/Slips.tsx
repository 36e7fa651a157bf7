import { useState } from 'preact/hooks';
import { call, Refusal } from '../../net/http';
import { askReview } from '../../net/review';
import { createRoom } from '../../net/rooms';
import { readStored, writeStored } from '../../net/storage';
import type * as wire from '../../protocol';
import { raceAddress } from '../../race/results/kept';
import { useEnterRoom } from '../../race/useEnterRoom';
import { count, dateTime } from '../../ui/format';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';

const FIRST_SHOWN = 3;
/** Each review is seconds of the server's time, so one press asks for only a few. */
const REVIEWED_AT_ONCE = 3;

const RECENT_GAMES = 20;

/** The games that were looked through, so that the next visit goes on with older ones. */
const reviewed = () => readStored<string[]>('reviewed') ?? [];

const keyOf = ({ code, race }: { code: string; race: number }) => `${code}/${race}`;

async function load() {
  const [{ slips }, { games }] = await Promise.all([
    call<wire.Slips>('GET', '/api/me/slips'),
    call<wire.Games>('GET', `/api/me/games?limit=${RECENT_GAMES}`),
  ]);
  const unwon = games.filter((game) => !(game.cleared || game.expired || game.noMoves || game.kind === 'practice'));
  return { slips: [...slips.filter(({ won }) => !won), ...slips.filter(({ won }) => won)], unwon };
}

/** A review lists a slip by itself. A game that is sealed, or too long a search just now, is left for a later visit. */
async function lookAt({ code, race }: wire.Game, player: string): Promise<'slip' | 'none' | 'later'> {
  try {
    const { unfinished, moment } = await askReview(code, race, player);
    return unfinished ? 'later' : moment?.cause === 'slip' ? 'slip' : 'none';
  } catch (error) {
    if (!(error instanceof Refusal && ['sealed', 'wrong-phase', 'not-found'].includes(error.code))) throw error;
    return error.code === 'not-found' ? 'none' : 'later';
  }
}

/** Positions to try again, and a way to find more. It shows nothing to someone with no game to learn from. */
export function Slips({ player, version }: { player: string; version: string }) {
  const loaded = useLoad(load, '', version);
  const [tried, setTried] = useState<readonly string[]>([]);
  const [news, setNews] = useState('');
  const [showAll, setShowAll] = useState(false);
  const [looking, run] = useAction();
  const { slips = [], unwon = [] } = loaded.value ?? {};
  if (slips.length + unwon.length === 0) return null;
  const known = [...reviewed(), ...tried, ...slips.map(keyOf)];
  const next = unwon.filter((game) => !known.includes(keyOf(game))).slice(0, REVIEWED_AT_ONCE);
  const look = async () => {
    const met = { slip: 0, none: 0, later: 0 };
    try {
      for (const [i, game] of next.entries()) {
        setNews(`Going through game ${i + 1} of ${next.length}…`);
        const outcome = await lookAt(game, player);
        met[outcome]++;
        if (outcome !== 'later') writeStored('reviewed', [keyOf(game), ...reviewed()].slice(0, 2 * RECENT_GAMES));
        setTried((before) => [...before, keyOf(game)]);
      }
    } finally {
      const done = met.slip + met.none;
      const found = done ? `${met.slip ? count(met.slip, 'slip') : 'No slip'} found in ${count(done, 'game')}. ` : '';
      setNews(found + (met.later ? `${count(met.later, 'game')} can’t be reviewed yet.` : ''));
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

function SlipRow({ code, race, player, after, variantName, endedAt, home, won }: wire.Slip) {
  const [busy, enter] = useEnterRoom();
  const playFrom = { code, race, player, after };
  const name = `${variantName}, with ${home} home`;
  return (
    <div class="me-slip">
      <div>
        <a href={raceAddress({ watchCode: code, race }, 'review')}>{name}</a>
        <p class="muted small">
          {dateTime(endedAt)} {won && <span class="badge good">Won since</span>}
        </p>
      </div>
      <button
        type="button"
        class="button small"
        aria-label={`Try again: ${name}`}
        disabled={busy}
        onClick={() => enter(() => createRoom({ playFrom }))}
      >
        Try again
      </button>
    </div>
  );
}
