import { useLayoutEffect, useState } from 'preact/hooks';
import type { RoomConnection } from '../../net/connection';
import type { Watch, Watched } from '../../protocol';

/** The latest of the boards that are asked for, by player. It asks again after a reconnect. */
export function useBoards(connection: RoomConnection, { all, player }: Omit<Watch, 'type'>): Record<string, Watched> {
  const [boards, setBoards] = useState<Record<string, Watched>>({});
  useLayoutEffect(() => {
    // A hundred boards come as a hundred messages, and are shown in one render.
    const latest: Record<string, Watched> = {};
    let frame = 0;
    const stop = connection.on((event) => {
      if (event.type !== 'board') return;
      latest[event.player] = event;
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        setBoards({ ...latest });
      });
    });
    return () => {
      stop();
      cancelAnimationFrame(frame);
      connection.send({ type: 'watch' });
    };
  }, [connection]);
  useLayoutEffect(() => {
    connection.send({ type: 'watch', all, player });
  }, [connection.welcome.value, all, player]);
  return boards;
}
