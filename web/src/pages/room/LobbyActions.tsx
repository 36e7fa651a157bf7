import { TimeLeft } from '../../race/clocks';
import { Icon } from '../../ui/Icon';
import { useNow } from '../../ui/useNow';
import type { RoomContext } from './context';
import { NewRivals } from './NewRivals';
import { type SettingsForm, settleSettings } from './Settings';
import { isDealing, startStatus } from './startStatus';

export function isAlone({ room, you }: RoomContext): boolean {
  return room.players.every(({ id, online, bot }) => id === you || !(online || bot));
}

/** The reader's next step, and what the lobby is waiting for. The host starts the race, and the others say that they are ready. */
export function LobbyActions({ context, form }: { context: RoomContext; form: SettingsForm }) {
  const { room, member, racer, hosting, send, connection } = context;
  // A quick match starts by itself, and no newcomer is sent to its rematch.
  const matching = room.public && room.race === 1;
  const rematched = room.public && !matching;
  const deserted = rematched && isAlone(context);
  const seatFree = room.code !== room.watchCode && room.players.length < room.settings.seats && !room.settings.locked;
  const dealing = isDealing(room, useNow(connection));
  const look = (gold: boolean) => (gold && !deserted ? 'button large gold' : 'button large');
  return (
    <div class="banner-actions">
      <div class="row">
        {rematched && member && <NewRivals context={context} gold={deserted} />}
        {racer && room.botsAt && (
          <button type="button" class={look(false)} onClick={() => send({ type: 'wait' })}>
            Wait for people
          </button>
        )}
        {racer && !hosting && !matching && (
          <button
            type="button"
            class={look(!racer.ready)}
            aria-pressed={racer.ready === true}
            onClick={() => send({ type: 'ready', ready: !racer.ready })}
          >
            {racer.ready && <Icon name="check" />} Ready
          </button>
        )}
        {hosting && !room.botsAt && room.players.some(({ bot }) => !bot || !room.public) && (
          <button
            type="button"
            class={look(!matching)}
            disabled={dealing}
            onClick={() => settleSettings(form) && send({ type: 'start' })}
          >
            Start the race
          </button>
        )}
        {connection.role === 'spectator' && seatFree && !context.removed && (
          <a class="button large gold" href={`/r/${room.code}`}>
            Take a seat
          </a>
        )}
      </div>
      <p class="small" role="status">
        {dealing ? 'Getting the deal ready…' : <StartStatus context={context} />}
      </p>
      {hosting && racer?.ready && room.race > 1 && !room.public && (
        <button type="button" class="button small" onClick={() => send({ type: 'ready', ready: false })}>
          Hold the start
        </button>
      )}
    </div>
  );
}

function StartStatus({ context: { room, hosting, connection } }: { context: RoomContext }) {
  const until = room.countdownAt ?? room.botsAt;
  if (!until) return <>{startStatus(room, hosting)}</>;
  return (
    <>
      {room.countdownAt ? 'Starting in' : 'Looking for rivals… Bots join in'}{' '}
      <TimeLeft clock={connection} until={until} />
    </>
  );
}
