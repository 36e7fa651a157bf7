import { useRef } from 'preact/hooks';
import type { Room } from '../../protocol';
import { describeOutcome } from '../../race/endings';
import { isScoreless, type Lane } from '../../race/lanes';
import { colourOf, nameOf } from '../../race/Racer';
import { FittedList } from './FittedList';
import { type Frame, largeField } from './frame';
import { Row, type RowProps } from './Row';

const shape = { narrowest: 7.6, widest: 30, tallest: 4.6, type: 0.5 };
const tight = { ...shape, narrowest: 6.5, type: 0.55 };

/** Every lane in order of place. `lit` are the racers whose boards are on show. */
export function Track({ frame: { room, lanes }, lit }: { frame: Frame; lit: readonly string[] }) {
  const ordered = useSteadyOrder(lanes);
  const scoreless = isScoreless(ordered);
  return (
    <FittedList
      label="Race track"
      ranked
      ids={ordered.map(({ id }) => id)}
      shape={lanes.length > largeField ? tight : shape}
    >
      {ordered.map((lane, i) => (
        <Row
          key={lane.id}
          place={scoreless ? undefined : i + 1}
          label={nameOf(lane)}
          colour={colourOf(room, lane.id)}
          share={lane.best / room.goal}
          score={lane.best}
          state={lit.includes(lane.id) ? 'lit' : isAway(lane) ? 'away' : undefined}
          {...signOf(lane, room)}
        />
      ))}
    </FittedList>
  );
}

const isAway = ({ outcome, online }: Lane) => (outcome ? outcome !== 'cleared' : !online);

function signOf(lane: Lane, room: Room): Pick<RowProps, 'icon' | 'meaning'> {
  if (lane.outcome)
    return { icon: lane.outcome === 'cleared' ? 'check' : 'flag', meaning: describeOutcome(lane, room) };
  return lane.online ? {} : { icon: 'pause', meaning: 'Offline' };
}

/** In a large field one card reorders a dozen lanes, so the track takes a new order only now and then, whole. */
function useSteadyOrder(lanes: Lane[]): Lane[] {
  const shown = useRef({ lanes, at: Number.NEGATIVE_INFINITY });
  const now = performance.now();
  const reordered = lanes.some(({ id }, i) => id !== shown.current.lanes[i]?.id);
  const restMs = lanes.length > largeField ? 2000 : 700;
  if (!reordered) shown.current.lanes = lanes;
  else if (now - shown.current.at >= restMs) shown.current = { lanes, at: now };
  const current = new Map(lanes.map((lane) => [lane.id, lane]));
  return shown.current.lanes.flatMap(({ id }) => current.get(id) ?? []);
}
