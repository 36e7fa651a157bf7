import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { RoomConnection } from '../../net/connection';
import { serverInfo } from '../../net/http';
import { useConnection } from '../../net/useConnection';
import type { Room } from '../../protocol';
import { useTitle } from '../../ui/navigate';
import { NoticePage } from '../../ui/Shell';
import { Header } from './Header';
import { isInviting, Join } from './Join';
import { LiveClock } from './LiveClock';
import { LiveFinish } from './LiveFinish';
import { isRacing, LiveRace } from './LiveRace';
import { Countdown, Lobby } from './Lobby';
import { Reactions } from './Reactions';
import { Stage } from './Stage';
import { usePersistentLoad } from './usePersistentLoad';

/** How long a result stays up, even if a rematch opens the next lobby at once. A countdown cuts it short. */
const resultMs = 20_000;

/** A room on a projector or a stream. It follows the room from race to race, and needs nobody to touch it. */
export function StagePage({ code }: { code: string }) {
  useTitle('Stage');
  const connection = useConnection(code, 'spectator');
  const room = connection.room.value;
  const status = connection.status.value;
  if (status === 'refused') {
    return <NoticePage title="This room can’t be shown" text={connection.refusal.value?.message ?? ''} />;
  }
  return (
    <Stage>
      {room ? <Scene room={room} connection={connection} /> : <h1 class="stage-pending">Fortyrace</h1>}
      <Reactions connection={connection} />
      <p class="stage-offline" role="status">
        {status === 'reconnecting' && 'Reconnecting…'}
      </p>
    </Stage>
  );
}

function Scene({ room, connection }: { room: Room; connection: RoomConnection }) {
  const result = useResult(room);
  // A host on localhost hands out the network address, so the way in waits until that is known.
  const server = usePersistentLoad(serverInfo, 'server');
  const origin = server && (server.inviteUrl?.replace(/\/$/, '') ?? location.origin);
  const join = origin && isInviting(room) && (
    <Join code={room.code} origin={origin} membersOnly={room.night?.membersOnly} />
  );
  const sealed = !!(room.sealedUntil || room.challenge);
  const playsHere = room.phase === 'racing' && isRacing(room, connection.you.value);
  // The same element is not rendered again, which leaves the race to its own pace.
  const race = useMemo(
    () => <LiveRace key={room.race} connection={connection} hidden={sealed || playsHere} />,
    [room.race, sealed, playsHere],
  );
  if (room.phase === 'countdown') return <Countdown room={room} clock={connection} />;
  const inLobby = room.phase === 'lobby' && !result;
  const note = playsHere && <p>Boards are hidden while you race in this browser.</p>;
  return (
    <>
      <Header room={result ?? room} aside={note || (!inLobby && join)}>
        <LiveClock room={room} clock={connection} />
      </Header>
      {inLobby && <Lobby room={room} join={join} />}
      {room.phase === 'racing' && race}
      {result && <LiveFinish key={result.race} room={result} />}
    </>
  );
}

/** The room whose result is to be shown, if any: this one, or the last one for a little while. */
function useResult(room: Room): Room | undefined {
  const over = room.phase === 'finished' || !!room.night?.endedAt;
  const last = useRef<Room | undefined>(undefined);
  if (over) last.current = room;
  else if (room.phase !== 'lobby') last.current = undefined;
  const race = last.current?.race;
  const [shownEnough, setShownEnough] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setShownEnough(race), resultMs);
    return () => clearTimeout(timer);
  }, [race]);
  return over || shownEnough !== race ? last.current : undefined;
}
