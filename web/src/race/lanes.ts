import type { Ghost, Player, Room } from '../protocol';

/** One line of the race track or of the standings: a player, or a ghost. */
export interface Lane
  extends Pick<
    Player,
    | 'id'
    | 'label'
    | 'home'
    | 'best'
    | 'bestMs'
    | 'online'
    | 'bot'
    | 'program'
    | 'outcome'
    | 'reason'
    | 'elapsedMs'
    | 'startHome'
  > {
  ghost?: boolean;
}

/**
 * The racers in the order of the server's places, with the ghosts among them as they stood some time after the deal.
 * Once the race is over, a ghost has all that it ever got.
 */
export function lanesOf(room: Room, elapsedMs = Number.POSITIVE_INFINITY): Lane[] {
  const lanes: Lane[] = [...room.players].sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const until = room.phase === 'finished' ? Number.POSITIVE_INFINITY : elapsedMs;
  for (const [i, ghost] of (room.ghosts ?? []).entries()) {
    const lane = { ...ghostLane(ghost, `ghost-${i}`, room.goal, until), startHome: room.settings.startHome };
    const beaten = lanes.findIndex((other) => isAhead(lane, other));
    lanes.splice(beaten < 0 ? lanes.length : beaten, 0, lane);
  }
  return lanes;
}

function ghostLane({ name, marks }: Ghost, id: string, goal: number, untilMs: number): Lane {
  const best = Math.min(goal, marks.filter((ms) => ms <= untilMs).length);
  const bestMs = marks[best - 1] ?? 0;
  const outcome = best === goal ? 'cleared' : undefined;
  return { id, label: name, home: best, best, bestMs, elapsedMs: bestMs, outcome, online: true, ghost: true };
}

function isAhead(a: Lane, b: Lane): boolean {
  return (a.best - b.best || (b.bestMs ?? 0) - (a.bestMs ?? 0)) > 0;
}

/** Whether a racer has got a card home, beyond any head start. One who hasn't beats nobody. */
export const hasScored = ({ best, startHome = 0 }: Pick<Lane, 'best' | 'startHome'>) => best > startHome;

/** Whether there are rivals, and none has scored. Their places then come only from head starts and joining order. */
export function isScoreless(lanes: readonly Lane[]): boolean {
  return lanes.length > 1 && !lanes.some(hasScored);
}

/**
 * Whether a player who can still move is behind a rival only for having reached the same count later. `home` is the
 * count on their own table, which is less after an undo, and more while moves are on their way to the server.
 */
export function isLevelBehind(lanes: readonly Lane[], player: string, home: number): boolean {
  const own = lanes.findIndex(({ id }) => id === player);
  const lane = lanes[own];
  return lane !== undefined && !lane.outcome && hasScored(lane) && lane.best === home && lanes[own - 1]?.best === home;
}

/** The places, from 0, that a shortened track shows: the leaders, and the reader's own place with both neighbours. */
export function placesShown(total: number, own: number, most: number): number[] {
  const all = Array.from({ length: total }, (_, i) => i);
  if (total <= most || own < most - 1) return all.slice(0, most);
  const around = all.slice(own - 1, own + 2);
  return [...all.slice(0, most - around.length), ...around];
}
