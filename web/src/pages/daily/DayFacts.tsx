import { commitmentOf } from '../../race/commitment';
import { describeRules } from '../../race/describe';
import { dateTime } from '../../ui/format';
import type { Day } from './useDay';
import '../../race/facts.css';

/** The day's rules, and the proof that its deal was fixed beforehand. */
export function DayFacts({ day: { rules, commitment, difficulty, seed, salt, closesAt } }: { day: Day }) {
  const holds = seed && salt ? commitmentOf(seed, salt) === commitment : undefined;
  return (
    <section class="panel stack">
      <h2>The deal</h2>
      <p class="small muted">
        {describeRules(rules)}. Clears rank by time, and the rest by cards home and how soon. <a href="/rules">Rules</a>
      </p>
      {commitment && (
        <>
          <p class="row">
            <span class="badge good">Winnable</span>
            <span class="badge">Rated {difficulty}</span>
          </p>
          <p class={holds === false ? 'small error' : 'small muted'}>
            {holds === undefined &&
              `The deal, a way to win it and the best runs are revealed on ${dateTime(closesAt)}.`}
            {holds === true && 'Your browser has checked the deal against its fingerprint.'}
            {holds === false && 'The deal does not match its fingerprint.'}
          </p>
          <details class="fold small">
            <summary>How the deal was locked in</summary>
            <p class="muted">
              Its fingerprint, or commitment, shows all day. That is the SHA-256 of its seed and salt, which are
              revealed when the day closes.
            </p>
            <dl class="facts">
              <dt>Commitment</dt>
              <dd>
                <code>{commitment}</code>
              </dd>
              {seed && (
                <>
                  <dt>Seed and salt</dt>
                  <dd>
                    <code>{`${seed}:${salt}`}</code>
                  </dd>
                </>
              )}
            </dl>
          </details>
        </>
      )}
    </section>
  );
}
