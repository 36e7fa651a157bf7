import type { ComponentChildren } from 'preact';
import type { Room } from '../../protocol';
import { nameOfRace } from '../../race/describe';

interface Props {
  room: Room;
  /** What goes in the far corner. */
  aside?: ComponentChildren;
  /** The clock. */
  children?: ComponentChildren;
}

export function Header({ room, aside, children }: Props) {
  const { night, variantName } = room;
  return (
    <header class="stage-header">
      <div class="stage-title">
        <h1>
          <bdi>{night?.name ?? variantName}</bdi>
        </h1>
        <p>
          {nameOfRace(room)}
          {night && ` · ${variantName}`}
        </p>
      </div>
      <div>{children}</div>
      <div class="stage-aside">{aside}</div>
    </header>
  );
}

/** The big clock, with a few words on what it counts. */
export function BigClock({ time, label, urgent }: { time: string; label: string; urgent?: boolean }) {
  return (
    <p class="stage-clock" role="timer" data-urgent={urgent}>
      <small>{label}</small>{' '}
      <b class="numeric" translate={false}>
        {time}
      </b>
    </p>
  );
}
