import { guest } from '../../net/guest';
import { serverInfo } from '../../net/http';
import type { Room } from '../../protocol';
import { describeAttempt } from '../../race/describe';
import { Pack } from '../../race/results/Pack';
import { Podium } from '../../race/results/Podium';
import { Showcase } from '../../race/results/Showcase';
import { finishersByPoints } from '../../race/results/steps';
import { dateTime, timeFromNow } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { NameForm } from '../../ui/NameForm';
import { SignInLink } from '../../ui/SignInLink';
import { useLoad } from '../../ui/useLoad';
import type { Begin } from './useBegin';
import type { Shown } from './useChallenge';
import { describeDeals, describePlace, describeWinners, isOpen } from './words';

interface Props {
  challenge: Shown;
  begin: Begin;
  attempt?: Room;
}

/** The challenge's headline, and the one thing to do next. */
export function ChallengeBanner({ challenge, begin, attempt }: Props) {
  const { name, maker, variantName, deals, goal, closesAt, now, over } = challenge;
  const played = attempt?.standings?.[0];
  const latest = played && `${deals > 1 ? `Deal ${attempt.challenge?.deal}: ` : ''}${describeAttempt(played, goal)}`;
  const headline = describeWinners(challenge) ?? latest;
  const finishers = over ? finishersByPoints(challenge.table).filter(({ place }) => place <= 3) : [];
  const art =
    finishers.length > 0 ? (
      <Podium finishers={finishers} you={challenge.you?.player} />
    ) : (
      <Pack large={String(deals)} small={deals > 1 ? 'deals' : 'deal'} />
    );
  const actions = (
    <>
      <Actions challenge={challenge} begin={begin} />
      <p class="small challenge-closing">
        {isOpen(challenge) ? `Closes ${timeFromNow(closesAt, now)}, on ` : 'Closed on '}
        {dateTime(closesAt)}
        {!isOpen(challenge) && !over && '. The table is final once the last attempts have ended, within half an hour.'}
      </p>
    </>
  );
  return (
    <Showcase art={art} actions={actions}>
      <p>
        A challenge from <bdi>{maker.label}</bdi>
      </p>
      <h1 translate={false}>{name}</h1>
      <p>
        {variantName} · {describeDeals(challenge)}
      </p>
      <div class="challenge-verdict" role="status">
        {headline && <b class="own-result">{headline}</b>}
        <p>{describePlace(challenge)}</p>
      </div>
    </Showcase>
  );
}

function Actions({ challenge, begin }: Props) {
  const suggested = useLoad(serverInfo).value?.suggestedName;
  const { rounds, deals, refusal, over, variant, group } = challenge;
  const running = rounds.find(({ attempt }) => attempt?.running);
  if (running && !refusal) {
    return (
      <>
        <a class="button large gold" href={`/r/${running.attempt?.code}`}>
          {deals > 1 ? `Continue deal ${running.deal}` : 'Continue'}
        </a>
        <p class="small">Your attempt is on the clock.</p>
      </>
    );
  }
  if (over) {
    return (
      <a class="button large gold" href={group ? `/g/${group}` : `/c/new?deals=${deals}&variant=${variant}`}>
        {group ? 'See what’s next' : 'Make a new challenge'}
      </a>
    );
  }
  const next = rounds.find(({ attempt }) => !attempt);
  if (!isOpen(challenge)) return null;
  if (refusal) return <p role="alert">{refusal.message}</p>;
  if (!next) return <p>You have played {deals > 1 ? 'every deal' : 'your deal'}. Replays open when it closes.</p>;
  if (challenge.membersOnly && guest.value === null) {
    return (
      <>
        <p>This is for a group’s members. Ask one of them for its invitation link.</p>
        <SignInLink />
      </>
    );
  }
  const action = deals > 1 ? `Play deal ${next.deal}` : 'Play';
  return (
    <>
      {guest.value === null && suggested ? (
        <NameForm
          name={suggested}
          action={action}
          primary
          busy={begin.busy}
          onSubmit={(name) => begin.start(next.deal, name)}
        />
      ) : (
        <button type="button" class="button large gold" disabled={begin.busy} onClick={() => begin.start(next.deal)}>
          <Icon name="play" /> {action}
        </button>
      )}
      <p class="small" aria-live="polite">
        {begin.preparing ? (
          'Finding a deal that can be won…'
        ) : (
          <>
            One attempt of 30 minutes{deals > 1 && ' at each deal'}. A draw can’t be undone.{' '}
            <a href={`/?play&variant=${variant}`}>Warm up first</a>
          </>
        )}
      </p>
      <SignInLink />
    </>
  );
}
