import type { Lane } from './lanes';

/**
 * Where the few racers who get a token stand on a rail, from 0 to 1, by id. They are the reader, the leader and the
 * reader's nearest rivals. Tokens are `gap` wide, and step aside for each other in the order of their places.
 */
export function tokenSpots(
  lanes: readonly Pick<Lane, 'id' | 'best'>[],
  you: string | undefined,
  goal: number,
  gap: number,
): Map<string, number> {
  const own = Math.max(
    0,
    lanes.findIndex(({ id }) => id === you),
  );
  // A crowd of tokens that had all stepped aside would say more about their number than about their cards.
  const most = gap > 0.1 ? 3 : 4;
  const places = [...new Set([own, 0, own - 1, own + 1, own + 2, own + 3, own - 2])].filter((place) => lanes[place]);
  const chosen = places
    .slice(0, most)
    .sort((a, b) => b - a)
    .flatMap((place) => lanes[place] ?? []);
  let behind = -gap;
  return new Map(
    chosen.map(({ id, best }, i) => {
      const ahead = chosen.length - 1 - i;
      behind = Math.min(Math.max(best / goal, behind + gap), 1 - ahead * gap);
      return [id, behind];
    }),
  );
}
