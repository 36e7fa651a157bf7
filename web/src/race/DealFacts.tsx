import type { Room } from '../protocol';
import { Icon } from '../ui/Icon';
import { type CommitmentStatus, checkCommitment } from './commitment';
import { DealLabels } from './DealLabels';
import { describeRules } from './describe';
import './facts.css';

const summaries: Record<CommitmentStatus, string> = {
  secret: 'Locked in before the start',
  kept: 'Fair deal, checked by your browser',
  broken: 'This is not the deal that was locked in',
  unwitnessed: 'How the deal was locked in',
};

/** The deal's rules, labels and seed, and the proof that it was fixed before the race. */
export function DealFacts({ room }: { room: Room }) {
  const check = checkCommitment(room);
  return (
    <div class="stack deal-facts">
      <p>
        <b>{room.variantName}</b> {room.seed && <span class="muted small">deal #{room.seed}</span>}
      </p>
      <p class="muted small">{describeRules(room.rules)}</p>
      <DealLabels room={room} />
      {check && (
        <details class="small">
          <summary class={check.status === 'broken' ? 'error' : ''}>
            {summaries[check.status]} {check.status === 'kept' && <Icon name="check" />}
          </summary>
          <p class="muted">
            From the countdown on, the server shows a fingerprint of the deal, its commitment. That is the SHA-256 of{' '}
            <code>SEED:SALT</code>, where the seed is the deal’s number. Both are revealed at the finish, and your
            browser checks them.
            {check.status === 'unwitnessed' &&
              ' They match, but this page first saw the commitment after the race, so it can’t tell that the deal was not changed.'}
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
