import type { ComponentChildren } from 'preact';
import { guest } from '../../net/http';
import type { DayChoice } from '../../protocol';
import { useTitle } from '../../ui/navigate';
import { useLoad } from '../../ui/useLoad';
import { dayAddress, getCalendar } from './api';
import { DailyPending } from './DailyPending';
import { DayBanner } from './DayBanner';
import { DayCalendar } from './DayCalendar';
import { DayFacts } from './DayFacts';
import { monthOf } from './dates';
import { Groups } from './Groups';
import { Histogram } from './Histogram';
import { Leaderboard } from './Leaderboard';
import { ShareResult } from './ShareResult';
import { useDay } from './useDay';
import { Variants } from './Variants';
import './daily.css';

/** One day of one variant: the button to play it, and its results. Its children follow the banner. */
export function DayPage({ choice, children }: { choice: DayChoice; children?: ComponentChildren }) {
  const loaded = useDay(choice);
  const day = loaded.value;
  const you = guest.value?.id;
  const key = day && `${day.variant}/${day.date}/${day.you?.home}`;
  const calendar = useLoad(
    async () => (day && you ? getCalendar(day.variant, monthOf(day.date)) : undefined),
    `${key}/${you}`,
  ).value;
  useTitle(day && `Daily ${day.variantName}, ${day.date}`);
  if (!day) return <DailyPending {...loaded} />;
  const streak = calendar?.streak ?? 0;
  return (
    <>
      <DayBanner day={day} streak={streak} />
      <Variants
        current={day.variant}
        to={(variant) => dayAddress({ variant, date: day.date === day.today ? undefined : day.date })}
      />
      {children}
      <div class="two-columns" key={key}>
        <div class="stack">
          {day.you && <ShareResult day={day} result={day.you} streak={day.seed ? 0 : streak} />}
          <Leaderboard day={day} />
          {day.entries > 0 && <Histogram day={day} />}
          <Groups day={day} />
        </div>
        <div class="stack">
          <DayCalendar day={day} calendar={calendar} />
          <DayFacts day={day} />
        </div>
      </div>
    </>
  );
}
