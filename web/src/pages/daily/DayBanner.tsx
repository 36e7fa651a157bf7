import { ensureGuest, guest } from '../../net/guest';
import { serverInfo } from '../../net/http';
import type { DayChoice } from '../../protocol';
import { TimeLeft } from '../../race/clocks';
import { describeAttempt } from '../../race/describe';
import { Pack } from '../../race/results/Pack';
import { Podium } from '../../race/results/Podium';
import { Showcase } from '../../race/results/Showcase';
import type { Finisher } from '../../race/results/steps';
import { useEnterRoom } from '../../race/useEnterRoom';
import { clockTime, ordinal } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { NameForm } from '../../ui/NameForm';
import { SignInLink } from '../../ui/SignInLink';
import { useLoad } from '../../ui/useLoad';
import { beginAttempt, beginPractice, dayAddress } from './api';
import { localTime, showDate } from './dates';
import { ShareResult } from './ShareResult';
import type { Day } from './useDay';

/** The day's headline, and the one thing to do next. */
export function DayBanner({ day, streak }: { day: Day; streak: number }) {
  const today = day.date === day.today;
  const { you } = day;
  // Once a day is closed, what there is to show is who won it.
  const finishers = day.seed ? finishersOf(day) : [];
  const art =
    finishers.length > 0 ? (
      <Podium finishers={finishers} you={you?.player} />
    ) : (
      <Pack large={String(Number(day.date.slice(-2)))} small={showDate(day.date, { month: 'long' })} />
    );
  const actions = (
    <>
      {you && <ShareResult day={day} result={you} streak={day.seed ? 0 : streak} />}
      <Actions day={day} />
      <p class="small daily-next">
        {today ? (
          <span>
            Next deal in <TimeLeft clock={day.clock} until={day.nextAt} />, at {localTime(day.nextAt)}
          </span>
        ) : (
          <a href={dayAddress({ variant: day.variant })}>Go to today’s deal</a>
        )}
        {streak > 0 && (
          <b>
            <Icon name="flame" /> {streak}-day streak
          </b>
        )}
      </p>
    </>
  );
  return (
    <Showcase art={art} actions={actions}>
      <p>
        {today ? 'Daily deal' : 'Archive'} ·{' '}
        {showDate(day.date, { weekday: 'short', day: 'numeric', month: 'long', year: today ? undefined : 'numeric' })}
      </p>
      <h1>{day.variantName}</h1>
      {you ? (
        <p role="status">
          <b class="own-result">{describeAttempt(you, day.goal)}</b> {ordinal(you.place)} of {day.entries}
          {!day.seed && ' so far'}
        </p>
      ) : (
        <p>{describeStatus(day)}</p>
      )}
    </Showcase>
  );
}

function finishersOf({ leaderboard }: Day): Finisher[] {
  return leaderboard
    .filter(({ home }) => home > 0)
    .map((entry) => ({ ...entry, id: entry.player, score: `${entry.home} home`, note: clockTime(entry.elapsedMs) }));
}

function describeStatus({ attempt, date, today, seed, closesAt }: Day): string {
  if (attempt?.struck) return 'Whoever runs this server struck your entry from the leaderboard.';
  if (attempt?.running) return `${attempt.date === today ? 'Your' : 'Yesterday’s'} attempt is on the clock.`;
  if (seed) return 'This day is closed. Play its deal unranked, or watch its best runs.';
  if (date !== today) return `The last attempts are ending. This deal opens to all at ${localTime(closesAt)}.`;
  return 'One winnable deal for everyone. Get as many cards home as you can.';
}

export function Practise({ day, label, gold }: { day: DayChoice; label: string; gold?: boolean }) {
  const [busy, enter] = useEnterRoom();
  return (
    <button
      type="button"
      class={gold ? 'button large gold' : 'button'}
      disabled={busy}
      onClick={() => enter(() => beginPractice(day))}
    >
      {label}
    </button>
  );
}

function Actions({ day }: { day: Day }) {
  if (day.attempt?.running) {
    return (
      <a class="button large gold" href={`/r/${day.attempt.code}`}>
        Continue
      </a>
    );
  }
  if (!day.commitment) return <p role="status">Finding a deal that can be won…</p>;
  const win = day.seed && (
    <a class="button" href={dayAddress(day, '/win')}>
      Show me a win
    </a>
  );
  if (day.practice) {
    return (
      <>
        <a class="button large gold" href={`/r/${day.practice}`}>
          Continue practice
        </a>
        <div class="row">
          {win}
          <Practise day={day} label="New practice" />
        </div>
      </>
    );
  }
  if (day.seed) {
    return (
      <div class="row">
        <Practise day={day} label="Play this deal" gold />
        {win}
      </div>
    );
  }
  if (day.attempt) {
    return (
      <>
        <Practise day={day} label="Practise this deal" />
        <p class="small">Unranked, with no time limit and full undo.</p>
      </>
    );
  }
  return day.date === day.today ? <Start variant={day.variant} /> : null;
}

function Start({ variant }: { variant: string }) {
  const [busy, enter] = useEnterRoom();
  const suggested = useLoad(serverInfo).value?.suggestedName;
  const start = (name?: string) => enter(() => ensureGuest(name).then(() => beginAttempt(variant)));
  return (
    <>
      {guest.value === null && suggested ? (
        <NameForm name={suggested} action="Start" primary busy={busy} onSubmit={start} />
      ) : (
        <button type="button" class="button large gold" disabled={busy} onClick={() => start()}>
          <Icon name="play" /> Start
        </button>
      )}
      <p class="small">
        One attempt of 30 minutes. A draw can’t be undone. <a href={`/?play&variant=${variant}`}>Warm up first</a>
      </p>
      <SignInLink />
    </>
  );
}
