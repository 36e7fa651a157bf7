import type { Room } from '../protocol';
import { describeDeal } from './describe';
import './facts.css';

export function DealLabels({ room }: { room: Room }) {
  return (
    <p class="row deal-labels">
      {describeDeal(room).map((label, i) => (
        <span key={label} class={i === 0 && room.proven ? 'badge good' : 'badge'}>
          {label}
        </span>
      ))}
    </p>
  );
}
