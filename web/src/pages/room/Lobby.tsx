import { useEffect, useRef, useState } from 'preact/hooks';
import type { Difficulty } from '../../protocol';
import { TimeLeft } from '../../race/clocks';
import { describeGoal } from '../../race/describe';
import { Series } from '../../race/results/Series';
import { Icon } from '../../ui/Icon';
import { Chat } from './Chat';
import type { RoomContext } from './context';
import { Invite } from './Invite';
import { LastRace } from './LastRace';
import { NewRivals } from './NewRivals';
import { Audience } from './RaceAside';
import { LeaveButton, Roster, SitButton } from './Roster';
import { Settings, type SettingsForm, settleSettings } from './Settings';
import { startStatus } from './startStatus';

const strengths: Difficulty[] = ['easy', 'medium', 'hard'];
const aloneMs = 6000;

export function Lobby({ context }: { context: RoomContext }) {
  const { room, hosting } = context;
  const form = useRef<HTMLFormElement>(null);
  const inviting = room.race === 1 && !room.public && hosting;
  const invite = (
    <section class="panel" aria-label="Invite">
      <Invite room={room} />
    </section>
  );
  return (
    <>
      <section class="banner felt">
        <div>
          <p>
            {room.public ? 'Public room' : 'Private room'} · race {room.race}
            {room.settings.locked && ' · locked'}
            {room.seed && ` · known deal #${room.seed}`}
          </p>
          <h1>{room.variantName}</h1>
          <p>{describeGoal(room)}</p>
        </div>
        <LobbyActions context={context} form={form} />
      </section>
      <div class="two-columns">
        <div class="stack">
          {room.race > 1 && <LastRace context={context} />}
          {inviting && invite}
          <section class="panel stack">
            <div class="row spread">
              <h2>
                Players{' '}
                <span class="muted small numeric">
                  {room.players.length} of {room.settings.seats}
                </span>
              </h2>
              {room.spectators > 0 && <Audience spectators={room.spectators} />}
            </div>
            <Roster context={context} />
            {room.players.length < room.settings.seats &&
              (room.public ? <BotOffer context={context} /> : hosting && <Bots send={context.send} />)}
            <div class="row">
              <SitButton context={context} />
              <LeaveButton context={context} />
            </div>
          </section>
          {!inviting && invite}
        </div>
        <div class="stack">
          <Settings context={context} form={form} />
          <Series room={room} you={context.you} />
          <div class="panel">
            <Chat context={context} />
          </div>
        </div>
      </div>
    </>
  );
}

function LobbyActions({ context, form }: { context: RoomContext; form: SettingsForm }) {
  const { room, member, racer, hosting, send, connection } = context;
  // No newcomer is sent to a quick match's rematch.
  const rematched = room.public && room.race > 1;
  const deserted = rematched && isAlone(context);
  const seatFree = room.code !== room.watchCode && room.players.length < room.settings.seats && !room.settings.locked;
  return (
    <div class="banner-actions">
      <div class="row">
        {rematched && member && <NewRivals context={context} gold={deserted} />}
        {racer && (
          <button
            type="button"
            class={`button large ${hosting || racer.ready || deserted ? '' : 'gold'}`}
            aria-pressed={racer.ready === true}
            onClick={() => (racer.ready || settleSettings(form)) && send({ type: 'ready', ready: !racer.ready })}
          >
            {racer.ready && <Icon name="check" />} Ready
          </button>
        )}
        {hosting && room.players.some(({ bot }) => !bot) && (
          <button
            type="button"
            class={deserted ? 'button large' : 'button large gold'}
            onClick={() => settleSettings(form) && send({ type: 'start' })}
          >
            Start the race
          </button>
        )}
        {connection.role === 'spectator' && seatFree && (
          <a class="button large gold" href={`/r/${room.code}`}>
            Take a seat
          </a>
        )}
      </div>
      <p class="small" role="status">
        <StartStatus context={context} />
      </p>
    </div>
  );
}

function StartStatus({ context: { room, hosting, connection } }: { context: RoomContext }) {
  if (room.countdownAt) {
    return (
      <>
        Starting in <TimeLeft clock={connection} until={room.countdownAt} />
      </>
    );
  }
  return <>{startStatus(room, hosting)}</>;
}

function Bots({ send }: Pick<RoomContext, 'send'>) {
  return (
    <div class="row">
      <span class="muted small">Add a bot</span>
      {strengths.map((strength) => (
        <button
          key={strength}
          type="button"
          class="button small capitalised"
          aria-label={`Add ${strength} bot`}
          onClick={() => send({ type: 'add-bot', strength })}
        >
          {strength}
        </button>
      ))}
    </div>
  );
}

function isAlone({ room, you }: RoomContext): boolean {
  return room.players.every(({ id, online, bot }) => id === you || !(online || bot));
}

/** Appears to someone whom quick match has left alone for a while. */
function BotOffer({ context }: { context: RoomContext }) {
  const { room, racer, hosting, send } = context;
  const [waited, setWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaited(true), aloneMs);
    return () => clearTimeout(timer);
  }, []);
  if (!racer || !hosting || !isAlone(context) || !waited) return null;
  const startsByItself = room.race > 1 && racer.ready && room.players.length === 1;
  return (
    <div class="notice stack" role="status">
      <b>Nobody else is here{room.race === 1 && ' yet'}. Race a bot?</b>
      <Bots send={(command) => send(command) && (startsByItself || send({ type: 'start' }))} />
    </div>
  );
}
