import { useEffect, useMemo } from 'preact/hooks';
import { type Role, RoomConnection } from './connection';
import { reloadIfStale } from './upgrade';

/** A connection that lasts as long as the component. Between races, it reloads a page that an upgrade has outdated. */
export function useConnection(code: string, role: Role): RoomConnection {
  const connection = useMemo(() => new RoomConnection(code, role), [code, role]);
  useEffect(() => () => connection.close(), [connection]);
  const phase = connection.room.value?.phase;
  const build = connection.welcome.value?.build;
  useEffect(() => {
    if (phase === 'lobby' || phase === 'finished') reloadIfStale(build);
  }, [phase, build]);
  return connection;
}
