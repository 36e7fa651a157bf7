import { getReplay } from '../../net/rooms';
import type { Room } from '../../protocol';
import { getNight } from '../../race/night/api';
import { isUntouched } from '../../race/results/kept';
import { Finish } from './Finish';
import { usePersistentLoad } from './usePersistentLoad';

/** Fetches what a room's result needs beyond the room itself: the moves for the chart, and the night's table. */
export function LiveFinish({ room }: { room: Room }) {
  const { watchCode, race, night } = room;
  const finished = room.phase === 'finished';
  const played = finished ? race : race - 1;
  const replay = usePersistentLoad(
    async () => (finished && room.seed && !isUntouched(room) ? getReplay(watchCode, race) : undefined),
    `${race}`,
  );
  const table = usePersistentLoad(async () => {
    if (!night) return undefined;
    const loaded = await getNight(watchCode);
    // Another server may be a moment behind, and its table would name the wrong leader.
    if (loaded.played < played || (night.endedAt && !loaded.endedAt)) throw new Error('The table is out of date.');
    return loaded;
  }, `${played} ${night?.endedAt}`);
  return <Finish room={room} replay={replay} night={table} series={!night && race > 1 && room.settings.seats > 1} />;
}
