import { DealLabels } from '../../race/DealFacts';
import { describeGoal, describeRules, nameOfRace } from '../../race/describe';
import { useNow } from '../../ui/useNow';
import type { RoomContext } from './context';

export function Countdown({ context: { room, connection } }: { context: RoomContext }) {
  const seconds = Math.ceil(((room.dealAt ?? 0) - useNow(connection, 100)) / 1000);
  return (
    <main class="countdown felt">
      <h1>{room.night ? nameOfRace(room) : room.variantName}</h1>
      <p>{describeGoal(room)}</p>
      <div class="countdown-number numeric" role="timer" aria-live="assertive">
        <span key={Math.max(seconds, 0)}>{seconds > 0 ? seconds : 'Go'}</span>
      </div>
      <DealLabels room={room} />
      <p class="small">{describeRules(room.rules)}</p>
      {room.commitment && (
        <p class="small">
          Commitment <code>{room.commitment}</code>
        </p>
      )}
    </main>
  );
}
