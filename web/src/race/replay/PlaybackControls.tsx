import { Icon } from '../../ui/Icon';
import type { Playback } from './playback';
import '../results/results.css';

const speeds = [0.5, 1, 2, 4, 8, 16];

interface Props {
  playback: Playback;
  /** When the moves happen, ascending. */
  moments: readonly number[];
  /** Where the playback is, in words. */
  readout: string;
}

export function PlaybackControls({ playback, moments, readout }: Props) {
  const { at, length, playing, speed, seek } = playback;
  const back = () => {
    const latest = moments.findLast((moment) => moment <= at) ?? 0;
    seek(moments.findLast((moment) => moment < latest) ?? 0);
  };
  const forward = () => seek(moments.find((moment) => moment > at) ?? length);
  const stepByArrows = (event: KeyboardEvent) => {
    const step = { ArrowLeft: back, ArrowDown: back, ArrowRight: forward, ArrowUp: forward }[event.key];
    if (!step) return;
    event.preventDefault();
    step();
  };
  return (
    <div class="panel transport">
      <button type="button" class="button quiet" aria-label="Previous move" onClick={back}>
        <Icon name="back" />
      </button>
      <button type="button" class="button primary" aria-label={playing ? 'Pause' : 'Play'} onClick={playback.toggle}>
        <Icon name={playing ? 'pause' : 'play'} />
      </button>
      <button type="button" class="button quiet" aria-label="Next move" onClick={forward}>
        <Icon name="forward" />
      </button>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={readout}
        max={length}
        value={at}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        onKeyDown={stepByArrows}
      />
      <span class="numeric small">{readout}</span>
      <select
        aria-label="Speed"
        value={speed}
        onChange={(event) => playback.setSpeed(Number(event.currentTarget.value))}
      >
        {speeds.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
    </div>
  );
}
