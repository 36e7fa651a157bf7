import type { Named, Replay } from '../../protocol';

/** Joins two runs at one deal. Each came alone, so names that are alike get their numbers from a table. */
export function sideBySide(table: readonly Pick<Named, 'player' | 'label'>[], a: Replay, b: Replay): Replay {
  const labels = new Map(table.map(({ player, label }) => [player, label]));
  const standings = [a, b]
    .flatMap(({ room }) => room.standings ?? [])
    .map((standing) => ({ ...standing, label: labels.get(standing.player) ?? standing.label }));
  return { ...a, room: { ...a.room, standings }, games: [...a.games, ...b.games] };
}
