import type { Room } from '../protocol';
import { Icon } from '../ui/Icon';
import { commitmentHolds } from './commitment';
import { describeDeal, describeRules } from './describe';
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

/** The deal's rules, labels and seed, and the proof that it was fixed before the race. */
export function DealFacts({ room }: { room: Room }) {
  const holds = commitmentHolds(room);
  return (
    <div class="stack deal-facts">
      <p>
        <b>{room.variantName}</b> {room.seed && <code>#{room.seed}</code>}
      </p>
      <p class="muted small">{describeRules(room.rules)}</p>
      <DealLabels room={room} />
      {room.commitment && (
        <details class="small">
          <summary class={holds === false ? 'error' : ''}>
            {holds === undefined && 'The server has committed to this deal'}
            {holds === false && 'The seed does not match the commitment'}
            {holds && (
              <>
                The commitment checks out <Icon name="check" />
              </>
            )}
          </summary>
          <p class="muted">
            The commitment is shown from the countdown on. It is the SHA-256 of <code>SEED:SALT</code>, which are
            revealed at the finish, and your browser checks it.
          </p>
          <dl class="facts">
            <dt>Commitment</dt>
            <dd>
              <code>{room.commitment}</code>
            </dd>
            <dt>Salt</dt>
            <dd>{room.salt ? <code>{room.salt}</code> : 'Secret for now'}</dd>
          </dl>
        </details>
      )}
    </div>
  );
}
