import type { Room, RoomNight } from '../../protocol';
import { describeGoal } from '../../race/describe';
import { startingTime } from '../../race/night/text';
import { count } from '../../ui/format';
import '../../race/night/night.css';

/** What someone who follows a night's invitation is asked to. */
export function NightInvitation({ room, night }: { room: Room; night: RoomNight }) {
  return (
    <div>
      <p>You are invited to a match night</p>
      <h1>
        <bdi>{night.name}</bdi>
      </h1>
      <p class="night-time">{startingTime(night.startsAt)}</p>
      <p>
        {count(night.rounds, 'round')} of {room.variantName}. {describeGoal(room)}.
      </p>
    </div>
  );
}
