import type { Player, Room } from '../protocol';

// Rooms for unit tests, with only the fields that ranking and wording read.

export function racer(id: string, place: number, best: number, rest: Partial<Player> = {}): Player {
  return { id, name: id, label: id, place, home: best, best, online: true, wins: 0, points: 0, ...rest };
}

export function roomOf(players: Player[], rest: Partial<Room> = {}): Room {
  return { phase: 'racing', goal: 104, settings: { format: 'clear' }, players, ...rest } as Room;
}
