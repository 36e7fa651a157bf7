import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { RoomConnection } from '../../net/connection';
import type { Room, Watched } from '../../protocol';
import { lanesOf } from '../../race/lanes';
import { type Frame, frameMs } from './frame';
import { Race } from './Race';

/** The server shows no boards to a browser whose own player is still in the race. */
export const isRacing = ({ players }: Room, you: string) => players.some(({ id, outcome }) => id === you && !outcome);

/** Takes frames of the room's present race at a steady pace, however fast its events come. */
export function LiveRace({ connection, hidden }: { connection: RoomConnection; hidden: boolean }) {
  const boards = useMemo(() => new Map<string, Watched>(), []);
  const welcome = connection.welcome.value;
  useLayoutEffect(() => {
    if (hidden) return;
    const stop = connection.on((event) => event.type === 'board' && boards.set(event.player, event));
    connection.send({ type: 'watch', all: true });
    return () => {
      stop();
      connection.send({ type: 'watch' });
    };
  }, [welcome, hidden]);

  const takeFrame = (): Frame | undefined => {
    const room = connection.room.peek();
    if (!room) return undefined;
    const elapsedMs = connection.now() - (room.dealAt ?? 0);
    return { room, elapsedMs, lanes: lanesOf(room, elapsedMs), boardOf: hidden ? undefined : (id) => boards.get(id) };
  };
  const [frame, setFrame] = useState(takeFrame);
  useEffect(() => {
    const timer = setInterval(() => setFrame(takeFrame()), frameMs);
    return () => clearInterval(timer);
  }, [hidden]);
  return frame ? <Race frame={frame} /> : null;
}
