import type { Room } from '../../protocol';
import { DealLabels } from '../../race/DealLabels';
import { describeGoal, describeRules, nameOfRace } from '../../race/describe';
import { colourOf, Racer } from '../../race/Racer';
import { Icon } from '../../ui/Icon';
import { useNow } from '../../ui/useNow';
import type { RoomContext } from './context';

const rivalsShown = 11;

export function Countdown({ context: { room, connection, you } }: { context: RoomContext }) {
  const seconds = Math.ceil(((room.dealAt ?? 0) - useNow(connection, 100)) / 1000);
  return (
    <main class="countdown felt">
      <h1>{room.night ? nameOfRace(room) : room.variantName}</h1>
      <p>{describeGoal(room)}</p>
      <div class="countdown-number" role="timer" aria-live="assertive">
        <span key={Math.max(seconds, 0)}>{seconds > 0 ? seconds : 'Go'}</span>
      </div>
      <Rivals room={room} you={you} />
      <DealLabels room={room} />
      <p class="small">{describeRules(room.rules)}</p>
      {room.commitment && (
        <details class="fold small">
          <summary>
            Fair deal <Icon name="check" /> <span class="muted regular">locked in before the start</span>
          </summary>
          <p>
            This page has the deal’s fingerprint, and checks the deal against it at the finish.{' '}
            <code>{room.commitment}</code>
          </p>
        </details>
      )}
    </main>
  );
}

function Rivals({ room, you }: { room: Room; you: string }) {
  const rivals = room.players.filter(({ id }) => id !== you);
  if (rivals.length === 0) return null;
  const shown = rivals.length > rivalsShown + 1 ? rivals.slice(0, rivalsShown) : rivals;
  return (
    <>
      <h2>{rivals.length < room.players.length ? 'You against' : 'Racing'}</h2>
      <ul class={`plain-list row rivals ${rivals.length > 4 ? 'small' : ''}`} aria-label="Rivals">
        {shown.map(({ id, label, bot, program }) => (
          <li key={id}>
            <Racer label={label} bot={bot} program={program} colour={colourOf(room, id)} />
          </li>
        ))}
        {shown.length < rivals.length && <li>and {rivals.length - shown.length} more</li>}
      </ul>
    </>
  );
}
