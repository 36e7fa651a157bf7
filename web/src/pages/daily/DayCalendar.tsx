import { useState } from 'preact/hooks';
import type { Calendar, CalendarDay } from '../../protocol';
import { Pending } from '../../ui/Shell';
import { type Loaded, useLoad } from '../../ui/useLoad';
import { dayAddress, getCalendar } from './api';
import { addDays, addMonths, daysOf, monthOf, showDate } from './dates';
import type { Day } from './useDay';

const aMonday = '2024-01-01';
const weekdays = Array.from({ length: 7 }, (_, i) => addDays(aMonday, i));

/** The reader's results at the game shown, by month. Each date links to that day's page. */
export function DayCalendar({ day, loaded }: { day: Day; loaded: Loaded<Calendar | undefined> }) {
  const calendar = loaded.value;
  const [month, setMonth] = useState(monthOf(day.date));
  const other = useLoad(
    async () => (calendar && month !== calendar.month ? getCalendar(day.variant, month) : undefined),
    `${month}/${calendar?.month}`,
  );
  const shown = !calendar || month === calendar.month ? loaded : other;
  // A day without a place was played at another game, or its attempt isn't on the leaderboard.
  const played = shown.value?.days.filter(({ place }) => place) ?? [];
  const { lead, dates } = daysOf(month);
  const turn = (label: string, sign: string, to: string) => {
    const off = to < monthOf(day.first) || to > monthOf(day.today);
    return (
      <button
        type="button"
        class="button small quiet"
        aria-label={label}
        aria-disabled={off}
        onClick={() => off || setMonth(to)}
      >
        {sign}
      </button>
    );
  };
  return (
    <section class="panel stack" aria-label="Calendar">
      <div class="row spread daily-month">
        {turn('Previous month', '‹', addMonths(month, -1))}
        <h2 aria-live="polite">{showDate(`${month}-01`, { month: 'long', year: 'numeric' })}</h2>
        {turn('Next month', '›', addMonths(month, 1))}
      </div>
      <div class="daily-calendar">
        {weekdays.map((date) => (
          <small key={date} aria-hidden="true">
            {showDate(date, { weekday: 'narrow' })}
          </small>
        ))}
        {lead > 0 && <span style={{ gridColumn: `span ${lead}` }} />}
        {dates.map((date) => (
          <Square key={date} day={day} date={date} played={played.find((each) => each.date === date)} />
        ))}
      </div>
      {!!shown.error && <Pending {...shown} />}
      {!!calendar?.daysPlayed && (
        <dl class="daily-streaks">
          {Object.entries({
            Streak: calendar.streak,
            'Best streak': calendar.bestStreak,
            'Days played': calendar.daysPlayed,
          }).map(([name, days]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{days}</dd>
            </div>
          ))}
        </dl>
      )}
      <p class="small muted">
        An attempt at any game counts for your streak, cleared or not. Past days can be played unranked.
      </p>
    </section>
  );
}

function Square({ day, date, played }: { day: Day; date: string; played?: CalendarDay }) {
  const number = Number(date.slice(8));
  if (date < day.first || date > day.today) return <span aria-hidden="true">{number}</span>;
  const cleared = played?.home === day.goal;
  const result = played && (cleared ? 'cleared' : `${played.home} home`);
  return (
    <a
      class={cleared ? 'cleared' : played ? 'played' : ''}
      href={dayAddress({ variant: day.variant, date: date === day.today ? undefined : date })}
      aria-label={showDate(date, { day: 'numeric', month: 'long' }) + (result ? `: ${result}` : '')}
      aria-current={date === day.date ? 'date' : undefined}
    >
      {number}
      {played && <b>{played.home}</b>}
    </a>
  );
}
