import type { Room } from '../../protocol';
import { describeAttempt } from '../../race/describe';
import { Results } from '../../race/results/Results';
import { dayAddress } from './api';
import { Practise } from './DayBanner';
import { DayPage } from './DayPage';
import { addDays, dateAt, showDate } from './dates';

/** What a finished daily attempt, or practice on its deal, shows in place of a race's results. */
export function DailyResult({ room, you }: { room: Room; you: string }) {
  // Older practice rooms have no date, but a deal is sealed until just after the midnight that ends its day.
  const day = {
    variant: room.variant,
    date: room.daily ?? room.practiceOf ?? addDays(dateAt(room.sealedUntil ?? 0), -1),
  };
  const result = room.standings?.[0];
  const own = you !== '' && (result?.player ?? you) === you;
  if (own && room.daily) return <DayPage choice={day} attempt={room} />;
  const date = showDate(day.date, { day: 'numeric', month: 'long' });
  const open = !room.daily && room.seed;
  return (
    <>
      <section class="banner felt">
        <div role="status">
          <p>
            {room.daily ? 'Daily deal' : 'Unranked practice'} · {date}
          </p>
          <h1>{result ? describeAttempt(result, room.goal) : 'No game was played'}</h1>
          <p>
            {room.variantName}
            {!own && result && `, played by ${result.name}`}
          </p>
        </div>
        <div class="banner-actions">
          <div class="row">
            <a class="button large" href={dayAddress(day)}>
              {open && own ? `Back to ${date}` : 'Leaderboard'}
            </a>
            {own && <Practise day={day} label="Practise again" gold />}
          </div>
        </div>
      </section>
      {open && <Results room={room} you={you} />}
    </>
  );
}
