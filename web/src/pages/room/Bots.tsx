import { useEffect, useState } from 'preact/hooks';
import type { Difficulty } from '../../protocol';
import type { RoomContext } from './context';
import { isAlone } from './LobbyActions';

const strengths: Difficulty[] = ['easy', 'medium', 'hard'];
const aloneMs = 6000;

export function Bots({ send }: Pick<RoomContext, 'send'>) {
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

/** Appears to someone whom quick match has left alone for a while, unless bots are on their way. */
export function BotOffer({ context }: { context: RoomContext }) {
  const { room, racer, hosting, send } = context;
  const [waited, setWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaited(true), aloneMs);
    return () => clearTimeout(timer);
  }, []);
  if (!racer || !hosting || !isAlone(context) || !waited || room.botsAt) return null;
  const startsByItself = room.race > 1 && racer.ready && room.players.length === 1;
  return (
    <div class="notice stack" role="status">
      <b>Nobody else is here{room.race === 1 && ' yet'}. Race a bot?</b>
      <Bots send={(command) => send(command) && (startsByItself || send({ type: 'start' }))} />
    </div>
  );
}
