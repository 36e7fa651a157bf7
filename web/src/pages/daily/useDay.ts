import { useEffect } from 'preact/hooks';
import { guest } from '../../net/guest';
import type { Daily, DayChoice } from '../../protocol';
import { type Loaded, useLoad } from '../../ui/useLoad';
import type { Clock } from '../../ui/useNow';
import { useRefresh, waitAtMost } from '../../ui/useRefresh';
import { getDaily } from './api';

export const pageSize = 10;
const refreshMs = 30_000;
/** How soon to ask again while the bots are still playing the deal. */
const marksMs = 3000;

/** A day, with the server's clock. */
export interface Day extends Daily {
  clock: Clock;
  /** What a link to this day names: no date for today, so that the link's page moves on at midnight. */
  choice: DayChoice;
  /** Changes whenever the day's results may have. Whatever is shown beside them loads again when it does. */
  version: string;
}

function waitFor(day: Day): number | undefined {
  if (day.seed && day.botMarks) return undefined;
  const usualMs = day.botMarks ? refreshMs : day.commitment ? marksMs : 1000;
  return waitAtMost(usualMs, day.clock, [day.nextAt, day.closesAt]);
}

/** Loads a day and keeps it fresh: as results come in, at midnight, and when it closes. */
export function useDay(choice: DayChoice): Loaded<Day> {
  const loaded = useLoad(async () => {
    const daily = await getDaily(choice, 0, pageSize);
    const ahead = daily.now - Date.now();
    return {
      ...daily,
      clock: { now: () => Date.now() + ahead },
      choice: { variant: daily.variant, date: daily.date === daily.today ? undefined : daily.date },
      // A day without a deal is asked for every second, and has no results yet.
      version: daily.commitment ? String(daily.now) : daily.date,
    };
  }, `${choice.variant}/${choice.date}`);
  const { value: day, reload } = loaded;
  const name = guest.value?.name;
  useEffect(() => {
    if (day?.you && name && day.you.name !== name) reload();
  }, [name]);
  useRefresh(loaded, day && waitFor(day));
  return loaded;
}
