import { useEffect, useState } from 'preact/hooks';
import type { Night, Replay, Room } from '../../protocol';
import { hasScored, lanesOf } from '../../race/lanes';
import { outcome } from '../../race/night/text';
import { Chart } from '../../race/results/Chart';
import { Podium, RacePodium } from '../../race/results/Podium';
import '../../race/results/results.css';
import { finishersOf } from '../../race/results/steps';
import { verdict } from '../../race/results/verdict';
import { count } from '../../ui/format';
import { FittedList } from './FittedList';
import { Row } from './Row';
import { nightTable, pagesOf, raceTable, seriesTable, type Table } from './tables';
import './finish.css';

const pageMs = 9000;
const shape = { narrowest: 8, widest: 30, tallest: 4.6, type: 0.5 };

interface Props {
  room: Room;
  /** The chart and the night's table are each left out until they have come. */
  replay?: Replay;
  night?: Night;
  /** Whether to show the room's running score. */
  series?: boolean;
}

/** After a race: its podium, its chart, and the tables in turn. A night that is over has its champion on the podium. */
export function Finish({ room, replay, night, series }: Props) {
  const final = night?.endedAt ? night : undefined;
  const overall = night ? nightTable(night, room) : series ? seriesTable(room) : undefined;
  const pages = pagesOf([...(overall ? [overall] : []), raceTable(room)]);
  const { headline, detail } = final ? outcome(final) : room.standings ? verdict(room) : { headline: '', detail: '' };
  const champions = (overall?.rows ?? []).map(({ id, label, colour, place = 0, score = 0 }) => {
    return { id, label, colour, place, score: count(score, 'point') };
  });
  return (
    <div class="stage-finish" data-few={longestOf(pages) <= 5}>
      <section class="stage-winners">
        <div role="status">
          {headline && <h2 style={{ '--letters': headline.length }}>{headline}</h2>}
          <p>{detail}</p>
        </div>
        {final ? <Podium key="night" finishers={champions} /> : <RacePodium room={room} />}
      </section>
      {(final ? final.table : finishersOf(room)).length > 0 && <Confetti />}
      {replay && lanesOf(room).some(hasScored) && <Chart replay={replay} />}
      <Pages key={overall?.title} pages={pages} />
    </div>
  );
}

const longestOf = (pages: Table[]) => Math.max(0, ...pages.map(({ rows }) => rows.length));

/** The four suits fall once. Each piece's place and pace come from its number. */
function Confetti() {
  return (
    <div class="stage-confetti" aria-hidden="true">
      {Array.from({ length: 36 }, (_, i) => (
        <i key={i} style={{ left: `${(i * 37) % 100}%`, '--late': (i * 7) % 12, '--spin': (i % 7) - 3 }} />
      ))}
    </div>
  );
}

function Pages({ pages }: { pages: Table[] }) {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((before) => before + 1), pageMs);
    return () => clearInterval(timer);
  }, []);
  const at = turns % pages.length;
  const page = pages[at];
  if (!page) return null;
  return (
    <section key={at} class="stage-table">
      <h2>{page.title}</h2>
      <FittedList label={page.title} ranked ids={page.rows.map(({ id }) => id)} least={longestOf(pages)} shape={shape}>
        {page.rows.map(({ id, ...row }) => (
          <Row key={id} {...row} />
        ))}
      </FittedList>
    </section>
  );
}
