import { useMemo } from 'preact/hooks';
import type { DayChoice } from '../../protocol';
import { ReplayView } from '../../race/replay/ReplayView';
import { sideBySide } from '../../race/replay/sideBySide';
import { WinningLine } from '../../race/replay/WinningLine';
import { deal } from '../../rules/deal';
import { dateTime } from '../../ui/format';
import { useTitle } from '../../ui/navigate';
import { useLoad } from '../../ui/useLoad';
import { dayAddress, getRun } from './api';
import { DailyPending } from './DailyPending';
import { showDate } from './dates';
import { type Day, useDay } from './useDay';
import '../../race/results/results.css';

function Heading({ day, title }: { day: Day; title: string }) {
  useTitle(title);
  return (
    <div class="row spread race-title">
      <div>
        <h1>{title}</h1>
        <p class="muted small">
          {day.variantName} · {showDate(day.date, { dateStyle: 'long' })}
        </p>
      </div>
      <a class="button small" href={dayAddress(day)}>
        Leaderboard
      </a>
    </div>
  );
}

/** The line that proved a past day's deal. */
export function WinPage({ choice }: { choice: DayChoice }) {
  const loaded = useDay(choice);
  const day = loaded.value;
  const layout = useMemo(() => day?.seed && deal(day.rules, day.seed), [day?.seed]);
  if (!day) return <DailyPending {...loaded} />;
  return (
    <>
      <Heading day={day} title="A winning line" />
      {layout && day.line ? (
        <WinningLine replay={{ room: day, layout }} played={[]} winning={day.line} />
      ) : (
        <p class="notice">It is revealed on {dateTime(day.closesAt)}.</p>
      )}
    </>
  );
}

/** A past day's run, beside the reader's own if they played. */
export function RunPage({ choice, player }: { choice: DayChoice; player: string }) {
  const loaded = useDay(choice);
  const day = loaded.value;
  const own = day?.you?.home && day.you.player !== player ? day.you.player : undefined;
  const runs = useLoad(async () => {
    if (!day) return undefined;
    // The reader's own may have expired, which is no reason to miss the other.
    const [run, beside] = await Promise.all([getRun(day, player), own && getRun(day, own).catch(() => undefined)]);
    return beside ? sideBySide([...day.leaderboard, ...(day.neighbours ?? [])], run, beside) : run;
  }, `${day?.variant}/${day?.date}/${day?.seed}/${player}`);
  if (!day) return <DailyPending {...loaded} />;
  if (!runs.value) return <DailyPending {...runs} />;
  return (
    <>
      <Heading day={day} title={`${runs.value.room.standings?.[0]?.label ?? 'Nobody'}’s run`} />
      <ReplayView replay={runs.value} />
    </>
  );
}
