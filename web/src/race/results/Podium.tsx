import type { Room } from '../../protocol';
import { ordinal } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { lanesOf } from '../lanes';
import { Name } from '../Name';
import { colourOf, nameOf } from '../Racer';
import { type Finisher, finishersOf, type Step, stepsOf } from './steps';
import './podium.css';

/** How many of those who share a step are shown. The rest are counted. */
const mostOnAStep = 3;
const ranks = ['A', '2', '3'];

/**
 * The first three places, as cards on steps. It stands on felt, is 24em wide and 15em high unless places are shared,
 * and is nothing when nobody has a place.
 */
export function Podium({ finishers, you }: { finishers: readonly Finisher[]; you?: string }) {
  const steps = stepsOf(finishers);
  if (steps.length === 0) return null;
  return (
    <ol class="plain-list podium" aria-label="Podium">
      {steps.map((step) => (
        <PodiumStep key={step.place} step={step} you={you} />
      ))}
    </ol>
  );
}

/** The podium of a finished race, if there was anyone to beat. */
export function RacePodium({ room, you }: { room: Room; you?: string }) {
  if (lanesOf(room).length < 2) return null;
  const finishers = finishersOf(room).map((each) => ({ ...each, colour: colourOf(room, each.id) }));
  return <Podium finishers={finishers} you={you} />;
}

function PodiumStep({ step: { place, finishers }, you }: { step: Step; you?: string }) {
  // The reader is never among those who are only counted.
  const shown = [...finishers].sort((a, b) => Number(b.id === you) - Number(a.id === you)).slice(0, mostOnAStep);
  const unshown = finishers.length - shown.length;
  return (
    <li data-step={place}>
      <div class="podium-cards" aria-hidden="true">
        {place === 1 && <Icon name="crown" />}
        {shown.map(({ id, label, colour }, i) => (
          <i
            key={id}
            data-rank={ranks[place - 1]}
            data-initial={[...label][0]?.toUpperCase()}
            style={{ '--racer': colour, '--turn': i - (shown.length - 1) / 2 }}
          />
        ))}
      </div>
      <div class="podium-names">
        {shown.map((each) => (
          <span key={each.id} class={each.id === you ? 'own' : ''}>
            <Name label={nameOf(each)} />
          </span>
        ))}
        {unshown > 0 && <span>and {unshown} more</span>}
      </div>
      <div class="podium-step">
        <b>{ordinal(place)}</b> <span>{shown[0]?.score}</span> <small>{shown[0]?.note}</small>
      </div>
    </li>
  );
}
