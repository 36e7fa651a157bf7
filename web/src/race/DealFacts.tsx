import type { Room } from '../protocol';
import { Icon } from '../ui/Icon';
import { type CommitmentStatus, checkCommitment } from './commitment';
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

const summaries: Record<CommitmentStatus, string> = {
  secret: 'The server has committed to this deal',
  kept: 'The commitment checks out',
  broken: 'The seed does not match the commitment',
  unwitnessed: 'This page first saw the commitment after the race',
};

/** The deal's rules, labels and seed, and the proof that it was fixed before the race. */
export function DealFacts({ room }: { room: Room }) {
  const check = checkCommitment(room);
  return (
    <div class="stack deal-facts">
      <p>
        <b>{room.variantName}</b> {room.seed && <code>#{room.seed}</code>}
      </p>
      <p class="muted small">{describeRules(room.rules)}</p>
      <DealLabels room={room} />
      {check && (
        <details class="small">
          <summary class={check.status === 'broken' ? 'error' : ''}>
            {summaries[check.status]} {check.status === 'kept' && <Icon name="check" />}
          </summary>
          <p class="muted">
            The commitment is shown from the countdown on. It is the SHA-256 of <code>SEED:SALT</code>, which are
            revealed at the finish, and your browser checks it.
            {check.status === 'unwitnessed' &&
              ' They match, but only a commitment seen before the finish shows that the deal was not changed.'}
          </p>
          <dl class="facts">
            <dt>Commitment</dt>
            <dd>
              <code>{check.commitment}</code>
            </dd>
            <dt>Salt</dt>
            <dd>{room.salt ? <code>{room.salt}</code> : 'Secret for now'}</dd>
          </dl>
        </details>
      )}
    </div>
  );
}
