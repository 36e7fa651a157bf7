import { findGuest, guest } from '../../net/guest';
import type { OwnChallenge } from '../../protocol';
import { dateTime, timeFromNow } from '../../ui/format';
import { useTitle } from '../../ui/navigate';
import { Pending } from '../../ui/Shell';
import { useLoad } from '../../ui/useLoad';
import { getOwnChallenges } from './api';
import './challenge.css';

/** The latest challenges that the reader has made or played. */
export function OwnChallenges() {
  useTitle('Your challenges');
  const loaded = useLoad(
    async () => ((await findGuest()) ? (await getOwnChallenges()).challenges : []),
    guest.value?.id,
  );
  return (
    <section class="panel stack">
      <div class="row spread">
        <h1>Your challenges</h1>
        <a class="button primary" href="/c/new">
          Make one
        </a>
      </div>
      {!loaded.value && <Pending {...loaded} />}
      {loaded.value?.length === 0 && (
        <p>
          None yet. In a challenge, friends play the same deals, each in their own time, and a table says who did best.
        </p>
      )}
      <ul class="plain-list challenge-list">
        {loaded.value?.map((challenge) => (
          <li key={challenge.id}>
            <div>
              <a href={`/c/${challenge.id}`} translate={false}>
                {challenge.name}
              </a>
              <p class="muted small">{describe(challenge)}</p>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function describe({ variantName, begun, rounds, closesAt = 0 }: OwnChallenge): string {
  const now = Date.now();
  const when = now < closesAt ? `closes ${timeFromNow(closesAt, now)}` : `closed on ${dateTime(closesAt)}`;
  return `${variantName} · ${begun} of ${rounds} played · ${when}`;
}
