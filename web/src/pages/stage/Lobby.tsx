import type { ComponentChildren } from 'preact';
import type { Room } from '../../protocol';
import { describeGoal, nameOfRace } from '../../race/describe';
import { colourOf, nameOf } from '../../race/Racer';
import { count } from '../../ui/format';
import { type Clock, useNow } from '../../ui/useNow';
import { FittedList } from './FittedList';
import { largeField } from './frame';
import { Row } from './Row';
import './lobby.css';

const shape = { narrowest: 5.2, widest: 5.6, tallest: 6, type: 0.44 };
const tight = { ...shape, narrowest: 4.6, type: 0.47 };

function Names({ room }: { room: Room }) {
  return (
    <FittedList
      label="Players"
      ids={room.players.map(({ id }) => id)}
      shape={room.players.length > largeField ? tight : shape}
    >
      {room.players.map((player) => (
        <Row
          key={player.id}
          label={nameOf(player)}
          colour={colourOf(room, player.id)}
          state={player.online ? undefined : 'away'}
          icon={!player.online ? 'pause' : player.ready && room.phase === 'lobby' ? 'check' : undefined}
          meaning={player.online ? 'Ready' : 'Offline'}
        />
      ))}
    </FittedList>
  );
}

/** Before a race: the way in, and everyone who has come. */
export function Lobby({ room, join }: { room: Room; join: ComponentChildren }) {
  return (
    <div class="stage-lobby">
      {join}
      <section class="stage-guests">
        <h2>{room.players.length ? count(room.players.length, 'player') : 'Waiting for players'}</h2>
        <Names room={room} />
        <p>Everyone gets the same deal. {describeGoal(room)}.</p>
      </section>
    </div>
  );
}

export function Countdown({ room, clock }: { room: Room; clock: Clock }) {
  return (
    <div class="stage-countdown">
      <h1>{room.night ? nameOfRace(room) : room.variantName}</h1>
      <p>{describeGoal(room)}</p>
      <Seconds until={room.dealAt ?? 0} clock={clock} />
      <Names room={room} />
    </div>
  );
}

function Seconds({ until, clock }: { until: number; clock: Clock }) {
  const seconds = Math.max(0, Math.ceil((until - useNow(clock, 100)) / 1000));
  return (
    <div class="stage-seconds numeric" role="timer">
      <span key={seconds}>{seconds || 'Go!'}</span>
    </div>
  );
}
