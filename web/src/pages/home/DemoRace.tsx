import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { BoardView } from '../../board/BoardView';
import { Icon } from '../../ui/Icon';
import { look } from '../../ui/look';
import { demoRace, demoRules } from './demo';
import './demoRace.css';

const stepMs = 600;
/** It opens on a race that is under way, which is also the picture for those who want no motion. */
const firstStep = 90;
/** How long the finish stays before the race begins again. */
const restSteps = 8;
const goal = 52 * demoRules.decks;

/** Three bots' recorded games, played in the browser, to show a newcomer what a race is. */
export function DemoRace({ withBoard }: { withBoard: boolean }) {
  const root = useRef<HTMLElement>(null);
  const race = useMemo(demoRace, []);
  const [step, setStep] = useState(firstStep);
  const [wanted, setWanted] = useState<boolean>();
  const playing = wanted ?? !look.value.reducedMotion;
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(() => {
      const { top = 0, bottom = 0 } = root.current?.getBoundingClientRect() ?? {};
      if (!document.hidden && bottom > 0 && top < innerHeight) setStep((was) => (was + 1) % (race.steps + restSteps));
    }, stepMs);
    return () => clearInterval(timer);
  }, [playing]);
  const lanes = race.at(Math.min(step, race.steps));
  const most = Math.max(...lanes.map(({ home }) => home));
  const [shown] = lanes;
  return (
    <section class="demo-race" aria-label="A demo race" ref={root}>
      <header>
        <p class="small">
          <b>Demo</b> Three bots race one deal
        </p>
        <button
          type="button"
          aria-label={playing ? 'Pause the demo' : 'Play the demo'}
          onClick={() => setWanted(!playing)}
        >
          <Icon name={playing ? 'pause' : 'play'} />
        </button>
      </header>
      <ul class="plain-list">
        {lanes.map(({ label, home }) => (
          <li key={label} class={home > 0 && home === most ? 'ahead' : ''}>
            <span>{label}</span>
            <span class="demo-bar">
              <i style={{ transform: `scaleX(${home / goal})` }} />
            </span>
            <span>
              <b class="numeric">{home}</b> home
            </span>
          </li>
        ))}
      </ul>
      {withBoard && shown && (
        <div class="demo-board">
          <BoardView board={shown.board()} rules={demoRules} label={`${shown.label}’s board`} />
        </div>
      )}
    </section>
  );
}
