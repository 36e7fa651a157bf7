import { guest } from '../../net/guest';
import type { DayChoice, Room } from '../../protocol';
import { KeepOffer } from '../../race/results/KeepOffer';
import { useTitle } from '../../ui/navigate';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { dayAddress, getCalendar } from './api';
import { BotMarks } from './BotMarks';
import { DailyPending } from './DailyPending';
import { DayBanner } from './DayBanner';
import { DayCalendar } from './DayCalendar';
import { DayFacts } from './DayFacts';
import { monthOf } from './dates';
import { Groups } from './Groups';
import { Histogram } from './Histogram';
import { Leaderboard } from './Leaderboard';
import { UnfinishedAttempt } from './UnfinishedAttempt';
import { useDay } from './useDay';
import { Variants } from './Variants';
import './daily.css';

const streakWorthKeeping = 3;

/** One day of one variant: the button to play it, and its results. `attempt` is the reader's, if it has just ended. */
export function DayPage({ choice, attempt }: { choice: DayChoice; attempt?: Room }) {
  const loaded = useDay(choice);
  const day = loaded.value;
  const you = guest.value?.id;
  const key = day && `${day.variant}/${day.date}/${day.you?.home}`;
  const calendar = useLoad(
    async () => (day && you ? getCalendar(day.variant, monthOf(day.date)) : undefined),
    `${key}/${you}`,
  );
  useTitle(day && `Daily ${day.variantName}, ${day.date}`);
  if (!day) return <DailyPending {...loaded} />;
  const streak = calendar.value?.streak ?? 0;
  return (
    <>
      <DayBanner day={day} streak={streak} />
      {!!loaded.error && <Pending {...loaded} />}
      <UnfinishedAttempt day={day} attempt={attempt} />
      <div class="two-columns" key={key}>
        <div class="stack">
          <Leaderboard day={day} />
          {day.you && (streak >= streakWorthKeeping || day.you.home === day.goal) && (
            <KeepOffer what={streak >= streakWorthKeeping ? `your ${streak}-day streak` : 'this win'} />
          )}
          <BotMarks day={day} />
          {day.entries > 0 && <Histogram day={day} />}
          <Groups day={day} />
        </div>
        <div class="stack">
          <DayCalendar day={day} loaded={calendar} />
          <section class="panel stack">
            <h2>Other daily games</h2>
            <Variants current={day.variant} to={(variant) => dayAddress({ ...day.choice, variant })} />
          </section>
          <DayFacts day={day} />
        </div>
      </div>
    </>
  );
}
