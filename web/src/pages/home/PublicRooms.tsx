import { call } from '../../net/http';
import type { Room, RoomList } from '../../protocol';
import { nameOf } from '../../race/Racer';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { useRefresh } from '../../ui/useRefresh';

export function PublicRooms() {
  const list = useLoad(() => call<RoomList>('GET', '/api/rooms'));
  useRefresh(list, 5000);
  const rooms = list.value?.rooms;
  return (
    <section class="stack home-public" aria-labelledby="public-rooms">
      <h2 id="public-rooms">Public races</h2>
      {!rooms && <Pending {...list} />}
      {rooms?.length === 0 && (
        <p class="muted">
          Nobody is racing in public just now. Quick match opens a room that others see here, and seats bots if nobody
          comes.
        </p>
      )}
      {!!rooms?.length && (
        <ul class="plain-list public-rooms">
          {rooms.map((room) => (
            <Listing key={room.code} room={room} />
          ))}
        </ul>
      )}
    </section>
  );
}

const phases = { lobby: 'Waiting', countdown: 'Starting', racing: 'Racing', finished: 'Finished' };

function Listing({ room }: { room: Room }) {
  const open = room.phase === 'lobby' && room.players.length < room.settings.seats;
  return (
    <li>
      <div>
        <b>
          {room.variantName}
          {!!room.settings.startHome && ' endgame'}
        </b>{' '}
        <span class={open ? 'badge good' : 'badge'}>{phases[room.phase]}</span>
        <p class="muted small">
          {room.players.length} of {room.settings.seats} seats · {room.players.map(nameOf).join(', ')}
        </p>
      </div>
      <a class="button small" href={`/r/${room.code}/watch`}>
        Watch
      </a>
      {open && (
        <a class="button small primary" href={`/r/${room.code}`}>
          Join
        </a>
      )}
    </li>
  );
}
