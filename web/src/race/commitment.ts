import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Room } from '../protocol';

const shown = new Map<string, string>();
const keyOf = (room: Room) => `${room.watchCode}/${room.race}/${room.dealAt}`;

/** Keeps the first commitment seen for a race, since one swapped at the finish would prove nothing. */
export function noteCommitment(room: Room): void {
  if (room.commitment && !shown.has(keyOf(room))) shown.set(keyOf(room), room.commitment);
}

export function commitmentOf(seed: string, salt: string): string {
  return bytesToHex(sha256(utf8ToBytes(`${seed}:${salt}`)));
}

/** Whether the revealed seed is the one committed to; undefined until it is revealed. */
export function commitmentHolds(room: Room): boolean | undefined {
  if (!room.commitment || !room.seed || !room.salt) return undefined;
  return commitmentOf(room.seed, room.salt) === (shown.get(keyOf(room)) ?? room.commitment);
}
