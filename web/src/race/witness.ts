import type { Room } from '../protocol';

// This is apart from commitment.ts, so that a first visit doesn't load the hash function.
const witnessed = new Map<string, string>();
const keyOf = (room: Room) => `${room.watchCode}/${room.race}/${room.dealAt}`;

/** Keeps the first commitment seen for a race while its seed is secret. One that comes with the seed proves nothing. */
export function noteCommitment(room: Room): void {
  if (room.commitment && !room.seed && !witnessed.has(keyOf(room))) witnessed.set(keyOf(room), room.commitment);
}

export const witnessedCommitment = (room: Room) => witnessed.get(keyOf(room));
