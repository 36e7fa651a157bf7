import { useEffect } from 'preact/hooks';
import type { RoomConnection } from '../../net/connection';
import { findGuest } from '../../net/guest';
import { type Refusal, signedOut } from '../../net/http';
import { NoticePage } from '../../ui/Shell';

const titles: Record<string, string> = {
  'room-full': 'Every seat is taken',
  'room-locked': 'The room is locked',
  unauthorized: 'This device was signed out',
  'not-found': 'No such room',
};

export const refusalTitle = (refusal?: Pick<Refusal, 'code'>) =>
  titles[refusal?.code ?? ''] ?? 'You can’t join this room';

/** Says why a connection has stopped for good, and offers what can be done next. */
export function Disconnected({ connection }: { connection: RoomConnection }) {
  const refusal = connection.refusal.value;
  useEffect(() => {
    if (refusal?.code !== 'unauthorized') return;
    // The browser may have become someone else. If it is nobody now, whoever was in the room is told so.
    findGuest().then(
      (found) => {
        if (!found && connection.welcome.peek()) signedOut.value = true;
      },
      () => {},
    );
  }, [refusal]);
  const again = (label: string) => (
    <button type="button" class="button primary" onClick={() => connection.reconnect()}>
      {label}
    </button>
  );
  const watch = connection.role === 'player' && refusal?.code !== 'not-found' && (
    <a class="button" href={`/r/${connection.code}/watch`}>
      Watch
    </a>
  );
  if (connection.status.value === 'replaced') {
    return (
      <NoticePage
        title="Playing somewhere else"
        text="Your seat is open in another tab or on another device. Nothing is lost."
      >
        {again('Play here')}
      </NoticePage>
    );
  }
  if (connection.status.value === 'left') {
    // Whoever chose to leave is on another page by now.
    const why = connection.room.value?.public ? 'You were offline for too long.' : 'The host removed you.';
    return (
      <NoticePage title="You are out of this room" text={why}>
        {watch}
      </NoticePage>
    );
  }
  return (
    <NoticePage title={refusalTitle(refusal)} text={refusal?.message ?? ''}>
      {again('Try again')}
      {watch}
    </NoticePage>
  );
}
