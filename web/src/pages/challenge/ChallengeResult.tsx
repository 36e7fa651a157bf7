import type { Room } from '../../protocol';
import { ChallengePage } from './ChallengePage';

/** What a finished game at a challenge's deal shows in place of a race's results: the challenge, and what is next in it. */
export function ChallengeResult({ room, you }: { room: Room; you: string }) {
  const own = you !== '' && !room.unranked && (room.standings?.[0]?.player ?? you) === you;
  return <ChallengePage id={room.challenge?.id ?? ''} attempt={own ? room : undefined} />;
}
