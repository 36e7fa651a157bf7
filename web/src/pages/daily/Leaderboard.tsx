import { useEffect, useRef, useState } from 'preact/hooks';
import type { DailyEntry } from '../../protocol';
import { count } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { dayAddress, getDaily } from './api';
import { Entries } from './Entries';
import { type Day, pageSize } from './useDay';

export function Leaderboard({ day }: { day: Day }) {
  const [asked, ask] = useState<number>();
  const turned = useLoad(
    async () => (asked ? { offset: asked, entries: (await getDaily(day, asked, pageSize)).leaderboard } : undefined),
    '',
    `${asked}/${day.version}`,
  );
  const { offset, entries } = (asked && turned.value) || { offset: 0, entries: day.leaderboard };
  const turn = (to: number) => (to === asked ? turned.reload() : ask(to));
  const last = offset + pageSize;
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (asked !== undefined) section.current?.scrollIntoView({ block: 'nearest' });
  }, [offset]);
  const further = offset === 0 && day.you && day.you.place >= last ? day.neighbours : undefined;
  const watch = ({ player, label, home }: DailyEntry) =>
    home > 0 && (
      <a class="button small quiet" href={dayAddress(day, `/runs/${player}`)} aria-label={`Watch ${label}`}>
        <Icon name="play" />
      </a>
    );
  const pager = (label: string, to: number) => {
    const off = to < 0 || to >= day.entries;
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
      {!!turned.error && <Pending {...turned} />}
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
