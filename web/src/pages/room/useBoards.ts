import { useLayoutEffect, useState } from 'preact/hooks';
import type { RoomConnection } from '../../net/connection';
import type { Watched } from '../../protocol';

/** The latest boards by player: one player's, or with none given, everyone's. It asks again after a reconnect. */
export function useBoards(connection: RoomConnection, player?: string): Record<string, Watched> {
  const [boards, setBoards] = useState<Record<string, Watched>>({});
  useLayoutEffect(() => {
    const stop = connection.on((event) => {
      if (event.type === 'board') setBoards((old) => ({ ...old, [event.player]: event }));
    });
    return () => {
      stop();
      connection.send({ type: 'watch' });
    };
  }, [connection]);
  useLayoutEffect(() => {
    connection.send(player ? { type: 'watch', player } : { type: 'watch', all: true });
  }, [connection.welcome.value, player]);
  return boards;
}
