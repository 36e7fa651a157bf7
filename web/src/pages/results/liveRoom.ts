import { call, serverInfo } from '../../net/http';
import { getRoom } from '../../net/rooms';
import type { RecentRaces, Room } from '../../protocol';

const dayMs = 24 * 60 * 60 * 1000;

/**
 * Returns the room in which a race was run, if it is sure to exist still. The server counts asking for an expired
 * room as a wrong code, and stops answering someone who tries many of those in a minute.
 */
export async function findLiveRoom(race: Room, you?: string): Promise<Room | undefined> {
  if (race.code !== race.watchCode) return getRoom(race.code);
  const { retentionDays } = await serverInfo();
  if (Date.now() > (race.endsAt ?? 0) + retentionDays * dayMs) return undefined;
  return getRoom((await ownCode(race, you)) ?? race.watchCode);
}

/** The room's short code, which gives a seat. Only those who raced can learn it, from their recent races. */
async function ownCode({ race, endsAt, players }: Room, you?: string): Promise<string | undefined> {
  if (!players.some(({ id }) => id === you)) return undefined;
  const { races } = await call<RecentRaces>('GET', '/api/me/races');
  return races.find((recent) => recent.race === race && recent.endedAt === endsAt)?.code;
}
