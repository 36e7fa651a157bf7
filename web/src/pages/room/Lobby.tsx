import { useEffect, useState } from 'preact/hooks';
import type { Difficulty } from '../../protocol';
import { TimeLeft } from '../../race/clocks';
import { describeGoal } from '../../race/describe';
import { Series } from '../../race/results/Series';
import { Icon } from '../../ui/Icon';
import { Chat } from './Chat';
import { Invite } from './Invite';
import { LastRace } from './LastRace';
import { Audience } from './RaceAside';
import { LeaveButton, Roster, SitButton } from './Roster';
import { Settings } from './Settings';
import type { Visit } from './visit';

const strengths: Difficulty[] = ['easy', 'medium', 'hard'];
const aloneMs = 6000;

export function Lobby({ visit }: { visit: Visit }) {
  const { room, hosting } = visit;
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
        <Readiness visit={visit} />
      </section>
      <div class="two-columns">
        <div class="stack">
          {room.race > 1 && <LastRace visit={visit} />}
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
            <Roster visit={visit} />
            {hosting &&
              room.players.length < room.settings.seats &&
              (room.public ? <BotOffer visit={visit} /> : <Bots send={visit.send} />)}
            <div class="row">
              <SitButton visit={visit} />
              <LeaveButton visit={visit} />
            </div>
          </section>
          {!inviting && invite}
        </div>
        <div class="stack">
          <Settings visit={visit} />
          <Series room={room} you={visit.you} />
          <div class="panel">
            <Chat visit={visit} />
          </div>
        </div>
      </div>
    </>
  );
}

function Readiness({ visit }: { visit: Visit }) {
  const { room, racer, hosting, send, connection } = visit;
  const seatFree = room.code !== room.watchCode && room.players.length < room.settings.seats && !room.settings.locked;
  return (
    <div class="banner-actions">
      <div class="row">
        {racer && (
          <button
            type="button"
            class={`button large ${hosting || racer.ready ? '' : 'gold'}`}
            aria-pressed={racer.ready === true}
            onClick={() => send({ type: 'ready', ready: !racer.ready })}
          >
            {racer.ready && <Icon name="check" />} Ready
          </button>
        )}
        {hosting && (
          <button type="button" class="button large gold" onClick={() => send({ type: 'start' })}>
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
        <Awaited visit={visit} />
      </p>
    </div>
  );
}

function Awaited({ visit: { room, hosting, connection } }: { visit: Visit }) {
  if (room.countdownAt) {
    return (
      <>
        Starting in <TimeLeft clock={connection} until={room.countdownAt} />
      </>
    );
  }
  const present = room.players.filter(({ online, bot }) => online && !bot);
  const ready = `${present.filter((player) => player.ready).length} of ${present.length} ready.`;
  if (room.race > 1) return <>{ready} It starts when everyone is.</>;
  if (room.public) return <>Looking for rivals…</>;
  if (hosting) return <>{room.players.length > 1 ? ready : 'Invite friends, add a bot, or start alone.'}</>;
  return <>{ready} The host starts the race.</>;
}

function Bots({ send }: Pick<Visit, 'send'>) {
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

/** Appears to someone whom quick match has left alone for a while. */
function BotOffer({ visit: { room, send, you } }: { visit: Visit }) {
  const alone = room.players.every(({ id, online, bot }) => id === you || !(online || bot));
  const [waited, setWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaited(true), aloneMs);
    return () => clearTimeout(timer);
  }, []);
  if (!alone || !waited) return null;
  return (
    <div class="notice stack" role="status">
      <b>Nobody else is here yet. Race a bot?</b>
      <Bots send={(command) => send(command) && send({ type: 'start' })} />
    </div>
  );
}
