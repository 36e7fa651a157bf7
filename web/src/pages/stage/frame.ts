import type { Room, Watched } from '../../protocol';
import type { Lane } from '../../race/lanes';

/** A running race at one moment, whether it is live or replayed. */
export interface Frame {
  room: Room;
  /** The time since the deal. */
  elapsedMs: number;
  /** In order of place. */
  lanes: Lane[];
  /** It is absent where boards may not be seen. */
  boardOf?: (player: string) => Watched | undefined;
}

/** How often the stage takes a new frame. A hundred racers change the room far more often than anyone can read. */
export const frameMs = 200;

/** With more racers than this, names are set tighter and the track moves less. */
export const largeField = 40;

/** The cards that a racer still needs when they are about to finish. */
export const nearGoal = ({ goal }: Room) => Math.min(12, Math.ceil(goal / 6));
