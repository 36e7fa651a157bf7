import { useRef, useState } from 'preact/hooks';
import type { DailyEntry } from '../../protocol';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { useAction } from '../../ui/useAction';
import { dayAddress, getDaily } from './api';
import { Entries } from './Entries';
import { type Day, pageSize } from './useDay';

export function Leaderboard({ day }: { day: Day }) {
  const [turned, setTurned] = useState<{ offset: number; entries: DailyEntry[] }>();
  const [busy, run] = useAction();
  const section = useRef<HTMLElement>(null);
  const { offset, entries } = turned?.offset ? turned : { offset: 0, entries: day.leaderboard };
  const last = offset + pageSize;
  const turn = (to: number) =>
    run(async () => {
      setTurned({ offset: to, entries: (await getDaily(day, to, pageSize)).leaderboard });
      section.current?.scrollIntoView({ block: 'nearest' });
    });
  const further = offset === 0 && day.you && day.you.place >= last ? day.neighbours : undefined;
  const watch = ({ player, name, home }: DailyEntry) =>
    home > 0 && (
      <a class="button small quiet" href={dayAddress(day, `/runs/${player}`)} aria-label={`Watch ${name}`}>
        <Icon name="play" />
      </a>
    );
  const pager = (label: string, to: number) => {
    const off = busy || to < 0 || to >= day.entries;
    return (
      <button type="button" class="button small" aria-disabled={off} onClick={() => off || turn(to)}>
        {label}
      </button>
    );
  };
  return (
    <section ref={section} class="panel stack">
      <h2>Leaderboard {day.entries > 0 && <span class="small muted">{count(day.entries, 'player')}</span>}</h2>
      {day.entries === 0 ? (
        <p class="muted">{day.seed ? 'Nobody played on this day.' : 'Nobody has finished yet. First place is free.'}</p>
      ) : (
        <Entries
          label="Leaderboard"
          entries={[...entries, ...(further ?? []).filter(({ place }) => place > last)]}
          goal={day.goal}
          action={day.seed ? watch : undefined}
        />
      )}
      {day.entries > pageSize && (
        <nav class="row spread" aria-label="Pages of the leaderboard">
          {pager('Previous', offset - pageSize)}
          <span class="small muted numeric" role="status">
            {offset + 1}–{Math.min(last, day.entries)} of {day.entries}
          </span>
          {pager('Next', last)}
        </nav>
      )}
    </section>
  );
}
