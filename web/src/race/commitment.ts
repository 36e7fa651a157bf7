import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Room } from '../protocol';

const witnessed = new Map<string, string>();
const keyOf = (room: Room) => `${room.watchCode}/${room.race}/${room.dealAt}`;

/** Keeps the first commitment seen for a race while its seed is secret. One that comes with the seed proves nothing. */
export function noteCommitment(room: Room): void {
  if (room.commitment && !room.seed && !witnessed.has(keyOf(room))) witnessed.set(keyOf(room), room.commitment);
}

export function commitmentOf(seed: string, salt: string): string {
  return bytesToHex(sha256(utf8ToBytes(`${seed}:${salt}`)));
}

/** A commitment is 'unwitnessed' if it matches the seed, but this page never saw it without the seed. */
export type CommitmentStatus = 'secret' | 'kept' | 'broken' | 'unwitnessed';

/** A race's commitment as this page first saw it, and what that shows. A known deal has none. */
export function checkCommitment(room: Room): { commitment: string; status: CommitmentStatus } | undefined {
  const earlier = witnessed.get(keyOf(room));
  const commitment = earlier ?? room.commitment;
  if (!commitment) return undefined;
  if (!room.seed) return { commitment, status: 'secret' };
  if (commitmentOf(room.seed, room.salt ?? '') !== commitment) return { commitment, status: 'broken' };
  return { commitment, status: earlier ? 'kept' : 'unwitnessed' };
}
