import { guest } from '../../net/guest';
import type { ChallengeRound } from '../../protocol';
import { describeAttempt } from '../../race/describe';
import { isAlmostNeverWon } from '../../rules/winRates';
import { count } from '../../ui/format';
import type { Begin } from './useBegin';
import type { Shown } from './useChallenge';
import { isOpen } from './words';

interface Props {
  challenge: Shown;
  begin: Begin;
}

/** Each deal with the reader's part in it. A single one needs no list while the banner offers it. */
export function Deals({ challenge, begin }: Props) {
  if (challenge.deals === 1 && !challenge.over) return null;
  return (
    <section class="panel stack">
      <h2>{challenge.deals > 1 ? 'The deals' : 'The deal'}</h2>
      <ol class="plain-list challenge-list" aria-label="Deals">
        {challenge.rounds.map((round) => (
          <li key={round.deal}>
            <div>
              <b>Deal {round.deal}</b>
              <p class="muted small">{describe(round, challenge)}</p>
            </div>
            <Action challenge={challenge} round={round} begin={begin} />
          </li>
        ))}
      </ol>
      <p class="muted small">
        {challenge.over
          ? 'Choose a result in the table to watch it, move by move.'
          : `${promise(challenge)} Nobody sees one before playing it, not even whoever made the challenge.`}
      </p>
    </section>
  );
}

/** The server deals an ordinary deal, which has no grade, when it finds no win in time. */
function promise({ variant, rounds }: Shown): string {
  const doubtful = rounds.some(
    ({ commitment, difficulty }) => !difficulty && (commitment || isAlmostNeverWon(variant)),
  );
  return doubtful ? 'Some of these deals may not be winnable.' : 'Every deal can be won.';
}

function describe({ attempt, played }: ChallengeRound, { goal, refusal, over }: Shown): string {
  if (attempt?.running) return 'On the clock';
  if (attempt && !refusal) return describeAttempt(attempt, goal);
  if (played > 0) return `Played by ${count(played, 'player')}`;
  return over ? 'Nobody played it' : 'Not played yet';
}

function Action({ challenge, round: { deal, attempt, seed }, begin }: Props & { round: ChallengeRound }) {
  if (seed) {
    return (
      <a class="button small" href={`/?${seed}&variant=${challenge.variant}`} aria-label={`Practise deal ${deal}`}>
        Practise
      </a>
    );
  }
  if (attempt?.running) {
    return (
      <a class="button small" href={`/r/${attempt.code}`} aria-label={`Continue with deal ${deal}`}>
        Continue
      </a>
    );
  }
  // One clock at a time, and a newcomer gives their name in the banner first.
  const running = challenge.rounds.some((round) => round.attempt?.running);
  if (attempt || running || !isOpen(challenge) || challenge.refusal || !guest.value) return null;
  return (
    <button
      type="button"
      class="button small"
      disabled={begin.busy}
      aria-label={`Start deal ${deal}`}
      onClick={() => begin.start(deal)}
    >
      Start
    </button>
  );
}
