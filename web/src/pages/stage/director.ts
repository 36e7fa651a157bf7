import { hasScored, type Lane } from '../../race/lanes';
import { ordinal } from '../../ui/format';
import { type Frame, nearGoal } from './frame';

/** The boards on show, and why. */
export interface Shot {
  kind: 'leaders' | 'finish' | 'fight' | 'run';
  players: string[];
}

/** A shot stays this long, unless it misses a new leader or a finish, a racer in it is done, or both boards are held. */
export const holdMs = 12_000;
const leastHoldMs = 5000;
/** Racers this many cards apart are in a close fight. */
const closeGap = 2;

const isPlaying = ({ outcome, ghost }: Lane) => !outcome && !ghost;
const isClose = (a: Lane, b: Lane) => hasScored(a) && hasScored(b) && Math.abs(a.best - b.best) <= closeGap;
const isFinishing = (lane: Lane, { room }: Frame) => hasScored(lane) && room.goal - lane.best <= nearGoal(room);
/** Held boards are all but the same picture, standing still, so one of them is enough. */
const isFrozen = (players: string[], { boardOf }: Frame) => players.every((id) => boardOf?.(id)?.held);

/** Chooses the boards to show. It goes back to the leaders after every other shot, and never cuts quickly. */
export class Director {
  private shot?: Shot;
  private cutAt = 0;
  private asides = 0;

  /** `slots` is how many boards there is room for, and `onRun` who last had a burst of cards. */
  choose(frame: Frame, now: number, slots: number, onRun?: string): Shot {
    const { shot } = this;
    if (shot && !this.isDue(shot, frame, now - this.cutAt)) return { ...shot, players: shot.players.slice(0, slots) };
    const next = this.next(frame, slots, onRun);
    const players = next.players.slice(0, isFrozen(next.players, frame) ? 1 : slots);
    // Whoever stays in the shot keeps their side of it.
    if (players[1] && (players[0] === shot?.players[1] || players[1] === shot?.players[0])) players.reverse();
    this.shot = { kind: next.kind, players };
    this.cutAt = now;
    return this.shot;
  }

  private isDue(shot: Shot, frame: Frame, heldMs: number): boolean {
    if (heldMs >= holdMs) return true;
    if (heldMs < leastHoldMs) return false;
    if (shot.players.length > 1 && isFrozen(shot.players, frame)) return true;
    const playing = frame.lanes.filter(isPlaying);
    const [front] = playing;
    if (front && isFinishing(front, frame) && !shot.players.includes(front.id)) return true;
    if (front && shot.kind === 'leaders' && !shot.players.includes(front.id)) return true;
    return !!front && shot.players.some((player) => !playing.some(({ id }) => id === player));
  }

  private next(frame: Frame, slots: number, onRun?: string): Shot {
    const playing = frame.lanes.filter(isPlaying);
    const [front] = playing;
    const leaders = (front ? playing : frame.lanes.filter(({ ghost }) => !ghost)).slice(0, 2).map(({ id }) => id);
    if (front && isFinishing(front, frame)) return { kind: 'finish', players: leaders };
    const asides: Shot[] = [];
    const rest = playing.slice(slots);
    if (front && rest.some(({ id }) => id === onRun) && onRun) asides.push({ kind: 'run', players: [onRun, front.id] });
    for (const [i, behind] of playing.slice(0, 10).entries()) {
      const ahead = playing[i - 1];
      if (i >= slots && ahead && isClose(ahead, behind)) asides.push({ kind: 'fight', players: [behind.id, ahead.id] });
    }
    const leaderWasShown = front && this.shot?.kind === 'leaders' && this.shot.players.includes(front.id);
    const aside = leaderWasShown && asides[this.asides++ % Math.min(3, asides.length)];
    return aside && !isFrozen(aside.players, frame) ? aside : { kind: 'leaders', players: leaders };
  }
}

/** A shot's heading. It is worked out from the present frame, as the race moves on while the shot stays. */
export function titleOf({ kind, players }: Shot, frame: Frame): string {
  const { lanes, room } = frame;
  const shown = lanes.filter(({ id }) => players.includes(id));
  const [first, second] = shown;
  if (!first || !lanes.some(hasScored)) return 'The same deal for everyone';
  const place = lanes.indexOf(first) + 1;
  if (first.outcome === 'cleared') return room.settings.format === 'first-to' ? 'Got there!' : 'Cleared!';
  if (!first.outcome && isFinishing(first, frame)) return `${room.goal - first.best} to go`;
  if (kind === 'run') return 'On a run';
  if (second && isClose(first, second)) return `Close fight for ${place === 1 ? 'the lead' : ordinal(place)}`;
  const ahead = lanes[place - 2];
  if (!second && ahead && isPlaying(ahead) && isClose(ahead, first)) {
    return `Close fight for ${place === 2 ? 'the lead' : ordinal(place - 1)}`;
  }
  if (second && lanes.length === 2) return 'Head to head';
  if (place === 1) return second && second === lanes[1] ? 'The leaders' : 'In the lead';
  return lanes.slice(0, place - 1).some(isPlaying) ? 'In the chase' : 'Still playing';
}
