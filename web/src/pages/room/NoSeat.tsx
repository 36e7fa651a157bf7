import { soloAddress } from '../../game/soloAddress';
import type { Refusal } from '../../net/http';
import type { Room } from '../../protocol';
import { raceAddress } from '../../race/results/kept';
import { useTitle } from '../../ui/navigate';
import { NoticePage, Shell } from '../../ui/Shell';
import { refusalTitle } from './Disconnected';
import type { RoomProps } from './RoomView';

interface Props extends Pick<RoomProps, 'SealedResult'> {
  room: Room;
  refusal: Pick<Refusal, 'code' | 'message'>;
  retry: () => void;
}

/** What a room's address shows to someone whom it won't seat: the result or the reason, and a way on. */
export function NoSeat({ room, refusal, retry, SealedResult }: Props) {
  if (room.challenge) {
    return (
      <Shell>
        <SealedResult room={room} you="" />
      </Shell>
    );
  }
  if (room.daily || room.sealedUntil) return <SomeonesDaily room={room} SealedResult={SealedResult} />;
  const look =
    room.phase === 'finished' && room.settings.seats === 1 ? (
      <a class="button" href={raceAddress(room)}>
        See the result
      </a>
    ) : (
      <a class="button" href={`/r/${room.code}/watch`}>
        {room.phase === 'finished' ? 'See the results' : 'Watch'}
      </a>
    );
  if (room.settings.seats === 1 && refusal.code === 'room-full') {
    return (
      <NoticePage
        title="A game for one"
        text={`This is someone else’s game of ${room.variantName}, and has no other seat.`}
      >
        <a class="button primary" href={soloAddress(room)}>
          {room.seed ? 'Play this deal' : 'Play alone'}
        </a>
        {look}
      </NoticePage>
    );
  }
  return (
    <NoticePage title={refusalTitle(refusal)} text={refusal.message}>
      {look}
      {refusal.code !== 'forbidden' && (
        <button type="button" class="button" onClick={retry}>
          Try again
        </button>
      )}
    </NoticePage>
  );
}

function SomeonesDaily({ room, SealedResult }: Pick<Props, 'room' | 'SealedResult'>) {
  const title = room.daily ? 'Someone’s daily attempt' : 'Someone’s daily practice';
  useTitle(title);
  const own = 'Everyone plays the daily deal alone, and has one ranked attempt of their own.';
  const play = (
    <a class="button primary" href={`/daily?variant=${room.variant}`}>
      Go to today’s deal
    </a>
  );
  if (room.phase !== 'finished') {
    return (
      <NoticePage title={title} text={`This game is still being played. ${own}`}>
        {play}
      </NoticePage>
    );
  }
  return (
    <Shell>
      <SealedResult room={room} you="" />
      <section class="panel row spread">
        <p>{own}</p>
        {play}
      </section>
    </Shell>
  );
}
