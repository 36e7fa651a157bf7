import { useRef } from 'preact/hooks';
import type { Room, Watched } from '../protocol';
import { clockTime, ordinal } from '../ui/format';
import { Icon, type IconName } from '../ui/Icon';
import { nameSome } from './held';
import { advanceStory, emptyStory, type Moment } from './moments';
import { colourOf } from './Racer';
import './feed.css';

/** The moments of a race so far, newest first. The caller renders at least once a second, with the race's clock. */
export function useMoments(room: Room, boards: Record<string, Watched>, elapsedMs: number): Moment[] {
  const story = useRef(emptyStory);
  story.current = advanceStory(story.current, room, boards, elapsedMs);
  return story.current.moments;
}

const icons: Record<Moment['kind'], IconName> = { lead: 'crown', redeal: 'restart', burst: 'flame', clear: 'flag' };

/** The latest moments. It scales with its font size, and takes its parent's colour. */
export function Feed({ room, moments, most = 6 }: { room: Room; moments: Moment[]; most?: number }) {
  if (moments.length === 0) return <p class="feed-empty">Lead changes, big runs and finishes will show here.</p>;
  return (
    <ol class="feed plain-list" aria-label="Moments of the race">
      {moments.slice(0, most).map((moment) => (
        <li key={moment.id} style={{ '--racer': colourOf(room, moment.players[0] ?? '') }}>
          <span class="feed-icon">
            <Icon name={icons[moment.kind]} />
          </span>
          <span class="feed-text">
            <b>{nameSome(room, moment.players)}</b> {describe(room, moment)}
          </span>
          <span class="feed-time numeric">{clockTime(moment.atMs)}</span>
        </li>
      ))}
    </ol>
  );
}

function describe(room: Room, { kind, players, amount, from }: Moment): string {
  switch (kind) {
    case 'lead':
      return from ? `took the lead from ${nameSome(room, [from])}` : `leads with ${amount} home`;
    case 'redeal':
      return `began the ${ordinal(amount)} pass`;
    case 'burst':
      return `sent ${amount} cards home in a rush`;
    case 'clear': {
      const did = room.settings.format === 'first-to' ? `got ${room.goal} home` : 'cleared the table';
      if (players.length > 1) return did;
      return amount === 1 ? `${did} first` : `${did}, in ${ordinal(amount)} place`;
    }
  }
}
