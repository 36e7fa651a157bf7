import { useMemo } from 'preact/hooks';
import type { DayChoice, Replay } from '../../protocol';
import { ReplayView } from '../../race/replay/ReplayView';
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
    return beside ? mergeReplays(day, run, beside) : run;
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

/** Each run comes alone, so names that are alike get their numbers from the leaderboard. */
function mergeReplays({ leaderboard, neighbours = [] }: Day, a: Replay, b: Replay): Replay {
  const labels = new Map([...leaderboard, ...neighbours].map(({ player, label }) => [player, label]));
  const standings = [a, b]
    .flatMap(({ room }) => room.standings ?? [])
    .map((standing) => ({ ...standing, label: labels.get(standing.player) ?? standing.label }));
  return { ...a, room: { ...a.room, standings }, games: [...a.games, ...b.games] };
}
