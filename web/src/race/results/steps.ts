import type { Difficulty, Room } from '../../protocol';
import { clockTime, count } from '../../ui/format';
import { hasScored, lanesOf } from '../lanes';

/** Someone who may stand on a podium. */
export interface Finisher {
  id: string;
  label: string;
  /** From 1. Those who are level share one. */
  place: number;
  /** What they got, in a few words: "104 home", "250 points". */
  score: string;
  /** A smaller line beneath it, such as a time. */
  note?: string;
  colour?: string;
  bot?: Difficulty;
  program?: boolean;
  ghost?: boolean;
}

export interface Step {
  place: number;
  finishers: Finisher[];
}

/** The first three places, best first. Level finishers share a step, and the places that they use up have none. */
export function stepsOf(finishers: readonly Finisher[]): Step[] {
  return [1, 2, 3]
    .map((place) => ({ place, finishers: finishers.filter((each) => each.place === place) }))
    .filter((step) => step.finishers.length > 0);
}

/** Those of a finished race who got a card home. If the first got there by a head start alone, nobody has won. */
export function finishersOf(room: Room): Finisher[] {
  const lanes = lanesOf(room);
  if (!lanes[0] || !hasScored(lanes[0])) return [];
  return lanes.flatMap((lane, i) => {
    const { id, label, bot, program, ghost, best, elapsedMs = 0 } = lane;
    const finisher = { id, label, bot, program, ghost, place: i + 1 };
    return hasScored(lane) ? [{ ...finisher, score: `${best} home`, note: clockTime(elapsedMs) }] : [];
  });
}

interface PointsRow {
  player: string;
  label: string;
  place: number;
  points: number;
  program?: boolean;
}

/** Those of a night's, a challenge's or a season's final table. Someone who was alone in it has beaten nobody. */
export function finishersByPoints(table: readonly PointsRow[]): Finisher[] {
  if (table.length < 2) return [];
  return table.map(({ player, label, place, points, program }) => ({
    id: player,
    label,
    place,
    program,
    score: count(points, 'point'),
  }));
}
