import type { Replay, TimedTurn } from '../protocol';

export type Point = readonly [ms: number, home: number];

/** The moments at which a game's count of cards home changed, from the deal on. It begins at its head start. */
export function curveOf(turns: readonly Pick<TimedTurn, 'ms' | 'home'>[], startHome = 0): Point[] {
  const points: Point[] = [[0, startHome]];
  for (const { ms, home } of turns) {
    if (home !== points.at(-1)?.[1] && (ms > 0 || home > startHome)) points.push([ms, home]);
  }
  return points;
}

/** The time of a race's last move. */
export function lengthOf({ games }: Replay): number {
  return Math.max(0, ...games.map(({ turns }) => turns.at(-1)?.ms ?? 0));
}

/** Marks from 0 to at most `end`, by the smallest of the steps that gives no more than `most` intervals. */
export function ticks(end: number, steps: readonly number[], most: number): number[] {
  const step = steps.find((each) => end / each <= most) ?? Math.ceil(end / most);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, i) => i * step);
}
