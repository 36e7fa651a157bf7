import { effect, useComputed, useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { Play } from '../../game/screen/Play';
import { seatOf } from '../../game/seatOf';
import { soloAddress } from '../../game/soloAddress';
import { RoomConnection } from '../../net/connection';
import { reloadIfStale } from '../../net/upgrade';
import type { Room } from '../../protocol';
import { address, navigate } from '../../ui/navigate';
import { preferences } from '../../ui/preferences';
import { messageOf, toastError } from '../../ui/toast';
import { SoloResult } from './SoloResult';
import { dealRoom, remember, roomFor } from './soloRooms';

/** How long a game that was left gets to send its last moves. */
const CLOSE_DELAY_MS = 10_000;

/** Takes the seat of a solo room, and starts its game. */
function connectAndStart(room: Room): RoomConnection {
  remember(room);
  const connection = new RoomConnection(room.code);
  seatOf(connection);
  connection.on((event) => {
    if (event.type === 'welcome' && event.room.phase === 'lobby') {
      connection.send({ type: 'start' });
      // An outdated page reloads between games. The timeout lets the address change to this game's first.
      setTimeout(() => reloadIfStale(event.build));
    }
    if (event.type === 'welcome' || event.type === 'room') remember(event.room);
  });
  return connection;
}

/** Ends a game that the player has left for another, so that it counts as played. */
function abandon(connection: RoomConnection): void {
  const room = connection.room.peek();
  seatOf(connection).resign();
  if (room) remember({ ...room, phase: 'finished' });
  setTimeout(() => connection.close(), CLOSE_DELAY_MS);
}

/** The page for `/?12345` and `/?play`. */
export function Solo() {
  const current = useSignal<RoomConnection | undefined>(undefined);
  const failure = useSignal('');
  const attempt = useSignal(0);
  const dealing = useRef(false);
  const own = useComputed(() => {
    const room = current.value?.room.value;
    return room && soloAddress(room);
  });
  const asked = address.value.pathname + address.value.search;

  useEffect(() => {
    if (asked === own.peek()) return;
    let wanted = true;
    current.peek()?.close();
    current.value = undefined;
    failure.value = '';
    roomFor(address.peek()).then(
      (room) => {
        if (wanted) current.value = connectAndStart(room);
      },
      (error: unknown) => {
        if (wanted) failure.value = messageOf(error);
      },
    );
    return () => {
      wanted = false;
    };
  }, [asked, attempt.value]);
  useEffect(() => {
    const stop = effect(() => {
      const room = own.value && current.peek()?.room.peek();
      if (!room) return;
      document.title = `#${room.seed} · ${room.variantName} · Fortyrace`;
      navigate(soloAddress(room), { replace: true });
    });
    return () => {
      stop();
      current.peek()?.close();
      current.value = undefined;
    };
  }, []);

  const connection = current.value;
  const deal = async (same: boolean) => {
    const room = connection?.room.peek();
    if (!connection || !room || dealing.current) return;
    dealing.current = true;
    try {
      const rules = preferences.peek().rules ?? room.rules;
      const next = await dealRoom(same ? room : { rules });
      if (current.peek() !== connection) return;
      abandon(connection);
      current.value = connectAndStart(next);
    } catch (error) {
      toastError(error);
    } finally {
      dealing.current = false;
    }
  };

  const problem = failure.value || (connection?.status.value === 'refused' && messageOf(connection.refusal.value));
  if (problem) {
    return (
      <main class="solo-waiting felt">
        <div class="panel stack">
          <h1>This game can’t be dealt</h1>
          <p role="alert">{problem}</p>
          <div class="row">
            <a class="button primary" href="/?play">
              Play another deal
            </a>
            <button
              type="button"
              class="button"
              onClick={() => (connection ? connection.reconnect() : attempt.value++)}
            >
              Try again
            </button>
            <a href="/">Home page</a>
          </div>
        </div>
      </main>
    );
  }
  if (!connection) {
    return (
      <main class="solo-waiting felt">
        <p role="status">Shuffling…</p>
      </main>
    );
  }
  const ending = <SoloResult link={connection} onDeal={deal} />;
  return <Play key={connection.code} link={connection} ending={ending} onNewGame={() => deal(false)} />;
}
