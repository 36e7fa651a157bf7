import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Room } from '../protocol';
import { clockTime } from '../ui/format';
import { Icon } from '../ui/Icon';
import { look } from '../ui/look';
import { describeOutcome } from './endings';
import { HeadStartBadge } from './HeadStartBadge';
import { isScoreless, type Lane, placesShown } from './lanes';
import { colourOf, nameOf, Racer, Token } from './Racer';
import { tokenSpots } from './rail';
import './track.css';

interface Props {
  room: Room;
  lanes: Lane[];
  you?: string;
  /** How many lanes show until the reader asks for all. */
  most?: number;
  /** Makes each player's lane a button. */
  onPick?: (player: string) => void;
}

export function RaceTrack({ room, lanes, you, most = 8, onPick }: Props) {
  const [all, setAll] = useState(false);
  const own = lanes.findIndex(({ id }) => id === you);
  const places = placesShown(lanes.length, own, all ? lanes.length : most);
  const unplaced = isScoreless(lanes);
  return (
    <div class="track">
      {lanes.length > most && <CompactTrack room={room} lanes={lanes} you={you} />}
      <ol class="plain-list" aria-label="Race track">
        {places.map((place, row) => {
          const lane = lanes[place];
          return (
            lane && <LaneView key={lane.id} {...{ room, lane, place, unplaced, row, onPick }} you={place === own} />
          );
        })}
      </ol>
      {lanes.length > most && (
        <button type="button" class="button small quiet" onClick={() => setAll(!all)}>
          {all ? 'Show fewer' : `Show all ${lanes.length}`}
        </button>
      )}
    </div>
  );
}

interface LaneProps extends Pick<Props, 'room' | 'onPick'> {
  lane: Lane;
  place: number;
  unplaced: boolean;
  row: number;
  you: boolean;
}

function LaneView({ room, lane, place, unplaced, row, you, onPick }: LaneProps) {
  const item = useRef<HTMLLIElement>(null);
  const lastRow = useRef(row);
  useLayoutEffect(() => {
    const rows = lastRow.current - row;
    lastRow.current = row;
    if (rows === 0 || look.peek().reducedMotion) return;
    item.current?.animate({ transform: [`translateY(${rows * 100}%)`, 'none'] }, { duration: 350, easing: 'ease' });
  }, [row]);
  const colour = colourOf(room, lane.id);
  const share = (home: number) => ({ transform: `scaleX(${Math.min(1, home / room.goal)})` });
  return (
    <li ref={item} class={`lane ${you ? 'you' : ''} ${place > row ? 'further' : ''}`} style={{ '--racer': colour }}>
      <span class="lane-place numeric">{unplaced ? '–' : place + 1}</span>
      <span class="lane-who">
        <Racer label={lane.label} colour={colour} bot={lane.bot} program={lane.program} you={you} />
        <HeadStartBadge room={room} startHome={lane.startHome} />
        <LaneStatus room={room} lane={lane} />
      </span>
      <b class="lane-count numeric">
        {lane.best}
        <span class="visually-hidden"> home</span>
      </b>
      <span class="lane-bar">
        <i style={share(lane.best)} />
        <i style={share(lane.home)} />
        {lane.startHome && <i class="given" style={share(lane.startHome)} />}
      </span>
      {onPick && !lane.ghost && (
        <button type="button" aria-label={`Watch ${nameOf(lane)}`} onClick={() => onPick(lane.id)} />
      )}
    </li>
  );
}

function LaneStatus({ room, lane }: Pick<LaneProps, 'room' | 'lane'>) {
  if (lane.ghost) return <span class="badge">ghost</span>;
  if (lane.outcome === 'cleared') {
    return (
      <span class="badge good">
        <Icon name="flag" /> <span class="visually-hidden">{describeOutcome(lane, room)} in</span>{' '}
        {clockTime(lane.elapsedMs ?? 0)}
      </span>
    );
  }
  if (lane.outcome) return <span class="badge">{describeOutcome(lane, room)}</span>;
  return lane.online || lane.bot ? null : <span class="badge warning">Offline</span>;
}

/** The whole race on a single line: a few racers as tokens, the rest as ticks, and a mark where each head start ends. */
export function CompactTrack({ room, lanes, you }: Pick<Props, 'room' | 'lanes' | 'you'>) {
  const rail = useRef<HTMLSpanElement>(null);
  const [gap, setGap] = useState(0.1);
  useLayoutEffect(() => {
    // The rail is as high as a token and its outline are wide.
    const observer = new ResizeObserver(([seen]) => {
      if (seen?.contentRect.width) setGap(Math.min(0.5, seen.contentRect.height / seen.contentRect.width));
    });
    if (rail.current) observer.observe(rail.current);
    return () => observer.disconnect();
  }, []);
  const spots = tokenSpots(lanes, you, room.goal, gap);
  // A fixed order in the document lets the tokens slide.
  const fixed = [...lanes].sort((a, b) => (a.id < b.id ? -1 : 1));
  const along = (share: number) => `${Math.min(100, 100 * share)}%`;
  return (
    <span class="rail" aria-hidden="true" ref={rail}>
      {fixed.map(
        ({ id, startHome }) =>
          !!startHome && (
            <i key={`start ${id}`} style={{ left: along(startHome / room.goal), background: colourOf(room, id) }} />
          ),
      )}
      {fixed.map(({ id, label, best }) => (
        <span
          key={id}
          class={id === you ? 'you' : spots.has(id) ? '' : 'far'}
          style={{ transform: `translateX(${along(spots.get(id) ?? best / room.goal)})` }}
        >
          {spots.has(id) && <Token label={label} colour={colourOf(room, id)} />}
        </span>
      ))}
    </span>
  );
}
