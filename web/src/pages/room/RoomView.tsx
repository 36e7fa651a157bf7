import type { FunctionComponent } from 'preact';
import { useEffect, useLayoutEffect, useMemo } from 'preact/hooks';
import { Play } from '../../game/screen/Play';
import { seatOf } from '../../game/seatOf';
import type { Role } from '../../net/connection';
import { setGuest } from '../../net/guest';
import { useConnection } from '../../net/useConnection';
import { noteVisit } from '../../net/visitedRooms';
import type { Room } from '../../protocol';
import { noteCommitment } from '../../race/commitment';
import { useEarlierLateMoves } from '../../race/results/late';
import { lazy } from '../../ui/lazy';
import { address, navigate } from '../../ui/navigate';
import { Pending, Shell } from '../../ui/Shell';
import { toast } from '../../ui/toast';
import { Reactions } from './Chat';
import { Countdown } from './Countdown';
import { ChatState } from './chatState';
import { type RoomContext, roomContext } from './context';
import { Disconnected } from './Disconnected';
import { LateMoves } from './LateMoves';
import { Lobby } from './Lobby';
import { useCalledOff } from './NewRivals';
import { RaceAside } from './RaceAside';
import { useRoomTitle } from './useRoomTitle';

const Finish = lazy(async () => (await import('./Finish')).Finish);
const Guide = lazy(async () => (await import('../../game/guide/Guide')).Guide);
const NightRoom = lazy(async () => (await import('./NightRoom')).NightRoom);
const Spectate = lazy(async () => (await import('./Spectate')).Spectate);

export interface RoomProps {
  code: string;
  role: Role;
  /** Shown in place of the results after any game on a daily’s or a challenge’s deal. The router hands it in, because it is another page's. */
  SealedResult: FunctionComponent<{ room: Room; you: string }>;
}

/** A connected room through all its phases and rematches, for a player or a spectator. */
export function RoomView({ code, role, SealedResult }: RoomProps) {
  const connection = useConnection(code, role);
  // The seat must be listening before the deal comes.
  if (role === 'player') seatOf(connection);
  const chat = useMemo(() => new ChatState(), [connection]);
  useLayoutEffect(() => {
    // The error that follows at once when a room turns `noLine` only repeats the lobby's notice.
    let noLine = false;
    let repeats = false;
    return connection.on((event) => {
      chat.handle(event);
      if (event.type === 'welcome' || event.type === 'room') noteCommitment(event.room);
      if (event.type === 'error' && !repeats) toast(event.message);
      repeats = event.type === 'room' && !!event.room.noLine && !noLine;
      noLine = !!connection.room.peek()?.noLine;
    });
  }, [connection]);
  const room = connection.room.value;
  const status = connection.status.value;
  if (status === 'replaced' || status === 'left' || status === 'refused')
    return <Disconnected connection={connection} />;
  if (!room) {
    return (
      <Shell>
        <Pending text={status === 'connecting' ? 'Connecting…' : 'The server is not answering. Still trying…'} />
      </Shell>
    );
  }
  return (
    <>
      <PhaseView context={roomContext(connection, chat, room)} SealedResult={SealedResult} />
      <Reactions chat={chat} />
    </>
  );
}

function PhaseView({ context, SealedResult }: { context: RoomContext } & Pick<RoomProps, 'SealedResult'>) {
  const { room, connection, member, racer, you } = context;
  const atTable =
    racer !== undefined && ((room.phase === 'racing' && !racer.outcome) || seatOf(connection).celebrating.value);
  useRoomTitle(context);
  useEffect(() => {
    if (member) setGuest(member);
  }, [member?.id, member?.name]);
  useEffect(() => member && noteVisit(room.code), [member?.id, room.race]);
  useEffect(() => {
    // Whoever chose to race a ghost has nobody to wait for.
    if (room.phase === 'lobby' && room.race === 1 && room.ghosts?.length && context.hosting)
      connection.send({ type: 'start' });
  }, [connection.welcome.value]);
  useEarlierLateMoves(room, you);
  useCalledOff(context);
  useEffect(() => void scrollTo(0, 0), [room.phase, atTable]);
  // The guided game stands in for the lobby while the socket stays open, and gives way for good when the race starts.
  const { hash, pathname } = address.value;
  const learning = hash === '#learn';
  const waiting = room.phase === 'lobby';
  useEffect(() => {
    if (learning && !waiting) navigate(pathname, { replace: true });
  }, [learning, waiting]);

  if (learning && waiting) return <Guide lobby={pathname} />;
  if (atTable) return <Play link={connection} aside={<RaceAside context={context} />} />;
  if (room.phase === 'countdown') return <Countdown context={context} />;
  return (
    <Shell width={room.phase === 'racing' ? 'wide' : undefined}>
      {connection.status.value === 'reconnecting' && (
        <p class="notice warning" role="alert">
          Connection lost. Reconnecting…
        </p>
      )}
      {room.night && room.phase !== 'racing' && <NightRoom context={context} night={room.night} />}
      {room.phase === 'lobby' && !room.night && <Lobby context={context} />}
      {room.phase === 'racing' && <LateMoves context={context} />}
      {room.phase === 'racing' && <Spectate key={room.race} context={context} />}
      {room.phase === 'finished' &&
        !room.night &&
        (room.daily || room.practiceOf || room.sealedUntil || room.challenge ? (
          <SealedResult room={room} you={you} />
        ) : (
          <Finish context={context} />
        ))}
    </Shell>
  );
}
