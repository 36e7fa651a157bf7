import type { Room } from '../protocol';
import { Standings } from '../results/Standings';

/** What a finished daily attempt, or practice on its deal, shows in place of a race's results. */
export function DailyResult({ room, you }: { room: Room; you: string }) {
  return (
    <section class="panel stack">
      <h1>Daily deal</h1>
      <Standings room={room} you={you} />
    </section>
  );
}
