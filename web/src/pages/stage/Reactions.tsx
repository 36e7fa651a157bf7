import { useEffect, useState } from 'preact/hooks';
import type { RoomConnection } from '../../net/connection';

const most = 10;
const showMs = 3000;

/** The room's reactions, rising at the edge. They carry no names, and chat is never shown on the stage. */
export function Reactions({ connection }: { connection: RoomConnection }) {
  const [shown, setShown] = useState<{ key: number; emoji: string }[]>([]);
  useEffect(() => {
    let keys = 0;
    let rising = 0;
    return connection.on((event) => {
      if (event.type !== 'reaction' || rising >= most) return;
      const reaction = { key: keys++, emoji: event.emoji };
      rising++;
      setShown((others) => [...others, reaction]);
      setTimeout(() => {
        rising--;
        setShown((all) => all.filter((each) => each !== reaction));
      }, showMs);
    });
  }, [connection]);
  return (
    <div class="stage-reactions" aria-hidden="true">
      {shown.map(({ key, emoji }) => (
        <span key={key} style={{ right: `${((key * 3) % most) * 0.6}em` }}>
          {emoji}
        </span>
      ))}
    </div>
  );
}
