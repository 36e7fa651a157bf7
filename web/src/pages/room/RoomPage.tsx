import { useEffect } from 'preact/hooks';
import { findGuest, getRoom, guest, isNotFound } from '../../net/http';
import { navigate } from '../../ui/navigate';
import { NoticePage, Pending, Shell } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { JoinPrompt } from './JoinPrompt';
import { type RoomProps, RoomView } from './RoomView';
import './room.css';

/** The page for a room's address. It looks the room up, and asks a newcomer for a name before seating them. */
export function RoomPage({ code, role, DailyResult }: RoomProps) {
  const found = useLoad(async () => (await Promise.all([getRoom(code), guest.peek() ?? findGuest()]))[0]);
  const room = found.value;
  const seatless = role === 'player' && room !== undefined && room.code === room.watchCode;
  useEffect(() => {
    if (seatless) navigate(`/r/${code}/watch`, { replace: true });
  }, [seatless]);
  if (isNotFound(found.error)) {
    return <NoticePage title="No such room" text={found.error.message} />;
  }
  if (!room || seatless) {
    return (
      <Shell width="narrow">
        <Pending {...found} />
      </Shell>
    );
  }
  if (role === 'player' && !guest.value) return <JoinPrompt room={room} />;
  return <RoomView code={room.code} role={role} DailyResult={DailyResult} />;
}
