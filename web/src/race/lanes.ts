import type { Ghost, Player } from '../protocol';

/** One line of the race track: a player, or a ghost. */
export interface Lane
  extends Pick<Player, 'id' | 'label' | 'home' | 'best' | 'online' | 'bot' | 'outcome' | 'elapsedMs'> {
  ghost?: boolean;
}

export function ghostLanes(ghosts: readonly Ghost[], elapsedMs: number): Lane[] {
  return ghosts.map(({ name, marks }, i) => {
    const home = marks.filter((ms) => ms <= elapsedMs).length;
    return { id: `ghost-${i}`, label: name, home, best: home, online: true, ghost: true };
  });
}

/**
 * Orders lanes as the standings will: by the most cards ever home, then by who got there first. Progress messages
 * carry no times, so a tie keeps the order that the lanes had in `before`.
 */
export function rank(lanes: readonly Lane[], before: readonly Lane[] = []): Lane[] {
  const places = new Map(before.map(({ id }, i) => [id, i]));
  const place = ({ id }: Lane) => places.get(id) ?? before.length;
  const sooner = (a: Lane, b: Lane) => (a.outcome && b.outcome ? (a.elapsedMs ?? 0) - (b.elapsedMs ?? 0) : 0);
  return [...lanes].sort((a, b) => b.best - a.best || sooner(a, b) || place(a) - place(b));
}

/** The places, from 0, that a shortened track shows: the leaders, and the reader's own place with both neighbours. */
export function placesShown(total: number, own: number, most: number): number[] {
  const all = Array.from({ length: total }, (_, i) => i);
  if (total <= most || own < most - 1) return all.slice(0, most);
  const around = all.slice(own - 1, own + 2);
  return [...all.slice(0, most - around.length), ...around];
}
