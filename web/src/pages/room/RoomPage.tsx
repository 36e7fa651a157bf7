import { useEffect } from 'preact/hooks';
import { findGuestOnce, guest } from '../../net/guest';
import { call, isNotFound } from '../../net/http';
import { getRoom } from '../../net/rooms';
import type { Admission } from '../../protocol';
import { lazyPage } from '../../ui/lazy';
import { navigate } from '../../ui/navigate';
import { NoticePage, Pending, Shell } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { JoinPrompt } from './JoinPrompt';
import { type RoomProps, RoomView } from './RoomView';
import './room.css';

const NoSeat = lazyPage(async () => (await import('./NoSeat')).NoSeat);

/** Finds a room, and why it would refuse the reader a seat. Its own members needn't wait for that answer. */
async function lookUp(code: string, role: RoomProps['role']) {
  const [room, reader] = await Promise.all([getRoom(code), guest.peek() ?? findGuestOnce()]);
  const member = [...room.players, ...room.watchers].some(({ id, gone }) => id === reader?.id && !gone);
  if (role !== 'player' || member || room.code === room.watchCode) return { room };
  return { room, ...(await call<Admission>('GET', `/api/rooms/${room.code}/admission`)) };
}

/** The page for a room's address. It looks the room up, and asks a newcomer for a name if it has a seat for them. */
export function RoomPage({ code, role, SealedResult }: RoomProps) {
  const found = useLoad(() => lookUp(code, role));
  const { room, refusal } = found.value ?? {};
  const seatless = role === 'player' && room !== undefined && room.code === room.watchCode;
  // Whoever opens a night's link after its end has come for the table.
  const onward = room?.night?.endedAt ? `/n/${room.watchCode}` : seatless && `/r/${code}/watch`;
  useEffect(() => {
    if (onward) navigate(onward, { replace: true });
  }, [onward]);
  if (isNotFound(found.error)) {
    return <NoticePage title="No such room" text={found.error.message} />;
  }
  if (!room || onward) {
    return (
      <Shell width="narrow">
        <Pending {...found} />
      </Shell>
    );
  }
  if (refusal) return <NoSeat room={room} refusal={refusal} retry={found.reload} SealedResult={SealedResult} />;
  if (role === 'player' && !guest.value) return <JoinPrompt room={room} />;
  return <RoomView code={room.code} role={role} SealedResult={SealedResult} />;
}
