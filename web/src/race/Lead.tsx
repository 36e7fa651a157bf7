import { useRef } from 'preact/hooks';
import { Icon } from '../ui/Icon';
import { isScoreless, type Lane } from './lanes';
import { nameOf } from './Racer';
import './lead.css';
import './track.css';

interface Props {
  lanes: Lane[];
  you?: string;
}

/** Names the leader. Its text changes only when the lead does, so that a screen reader says it only then. */
export function Lead({ lanes, you }: Props) {
  const leader = lanes.length > 1 && !isScoreless(lanes) ? lanes[0] : undefined;
  const first = useRef(leader?.id);
  if (leader && first.current !== leader.id) first.current = first.current === undefined ? leader.id : '';
  const own = leader?.id === you;
  const leads = first.current === '' ? 'took the lead' : own ? 'lead' : 'leads';
  const won = own ? 'have won' : 'has won';
  return (
    <span class="lead" role="status">
      {leader && (
        <span key={leader.id}>
          <Icon name="crown" /> <bdi>{own ? 'You' : nameOf(leader)}</bdi> {leader.outcome === 'cleared' ? won : leads}
        </span>
      )}
    </span>
  );
}

/** Tells a player that an equal count leaves them behind. It takes the place of the line after it, so nothing shifts. */
export function Level({ level }: { level: boolean }) {
  return (
    <p class="level small" role="status">
      {level && 'Level: you need another card.'}
    </p>
  );
}
