import { useState } from 'preact/hooks';
import { ownIdAmong } from '../../net/guest';
import type { Room } from '../../protocol';
import { CarryOn } from '../../race/results/CarryOn';
import { KeepOffer } from '../../race/results/KeepOffer';
import { useTitle } from '../../ui/navigate';
import { ShareLink, useOrigin } from '../../ui/share';
import { Unavailable } from '../../ui/Unavailable';
import { ChallengeBanner } from './ChallengeBanner';
import { Deals } from './Deals';
import { Manage } from './Manage';
import { Table } from './Table';
import { useBegin } from './useBegin';
import { type Shown, useChallenge } from './useChallenge';
import { isOpen } from './words';
import './challenge.css';

/** A challenge at its own address, or in place of the results of an attempt, whose room is `attempt`. */
export function ChallengePage({ id, attempt }: { id: string; attempt?: Room }) {
  const [offset, setOffset] = useState(0);
  const loaded = useChallenge(id, offset);
  const begin = useBegin(id, loaded.reload);
  const challenge = loaded.value;
  useTitle(challenge?.name);
  if (!challenge) return <Unavailable {...loaded} href="/c" label="Your challenges" />;
  const { over, you, entrants, manages } = challenge;
  // Until someone else has played, the maker's next step is to send the link.
  const inviteFirst = isOpen(challenge) && manages && entrants <= (you ? 1 : 0);
  return (
    <>
      <ChallengeBanner challenge={challenge} begin={begin} attempt={attempt} />
      {!!loaded.error && <p class="notice warning">This table may be out of date. Trying again…</p>}
      {attempt && <CarryOn room={attempt} you={ownIdAmong(attempt.players)} />}
      {inviteFirst && <Invite challenge={challenge} />}
      <div class="two-columns">
        <div class="stack">
          <Table challenge={challenge} onPage={setOffset} />
          {over && you?.place === 1 && entrants > 1 && <KeepOffer what="this win" />}
        </div>
        <div class="stack">
          <Deals challenge={challenge} begin={begin} />
          {!inviteFirst && <Invite challenge={challenge} />}
          {manages && <Manage challenge={challenge} reload={loaded.reload} />}
        </div>
      </div>
    </>
  );
}

function Invite({ challenge }: { challenge: Shown }) {
  const { id, group, membersOnly } = challenge;
  const open = isOpen(challenge);
  const who = membersOnly ? 'Any member of the group' : 'Anyone with this link';
  return (
    <section class="panel stack">
      <h2>{open ? 'Invite friends' : 'Share the result'}</h2>
      <ShareLink label={open ? `${who} can play` : 'Link to this table'} url={`${useOrigin()}/c/${id}`} />
      <p class="row spread small">
        <a href="/c">Your challenges</a>
        {group && <a href={`/g/${group}`}>The group’s page</a>}
      </p>
    </section>
  );
}
