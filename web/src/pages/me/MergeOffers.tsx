import { useId, useState } from 'preact/hooks';
import { guest, guestChanges, setGuest } from '../../net/guest';
import { call, isNotFound } from '../../net/http';
import type { Merged, MergeOffer, MergeOffers as Offers } from '../../protocol';
import { Confirm } from '../../ui/Dialog';
import { dateTime } from '../../ui/format';
import { Pending } from '../../ui/Shell';
import { toast } from '../../ui/toast';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';
import { brought, waysIn } from './mergeText';
import './merge.css';

/** Asks about the guests that this browser was before it signed in. The server keeps each question until it is answered. */
export function MergeOffers() {
  const me = guest.value;
  const loaded = useLoad(async () => (me ? call<Offers>('GET', '/api/me/merges') : undefined), me?.id, me?.name);
  if (loaded.error) return <Pending {...loaded} />;
  const offer = loaded.value?.offers[0];
  return me && offer ? <Offer key={offer.player} offer={offer} own={me.name} reload={loaded.reload} /> : null;
}

function Offer({ offer, own, reload }: { offer: MergeOffer; own: string; reload: () => void }) {
  const heading = useId();
  const [busy, run] = useAction();
  const [confirming, setConfirming] = useState(false);
  const name = <bdi>{offer.name}</bdi>;
  const otherWays = waysIn(offer);
  const merge = async () => {
    const merged = await call<Merged>('POST', '/api/me/merges', { player: offer.player }).catch((error: unknown) => {
      if (isNotFound(error)) reload();
      throw error;
    });
    setGuest(merged);
    // Whatever the page has loaded is out of date.
    guestChanges.value++;
    toast(merged.finished ? 'Merged. Those games are yours now.' : 'Merged. The rest will appear in a few minutes.');
  };
  const decline = () =>
    run(async () => {
      await call<Offers>('DELETE', `/api/me/merges/${offer.player}`);
      reload();
    });
  return (
    <section class="panel stack merge-offer" aria-labelledby={heading}>
      <h2 id={heading}>Bring over what you played as {name}?</h2>
      <p>Before it signed in, this browser was a separate player, {name}, with:</p>
      <ul>
        {brought(offer).map((line) => (
          <li key={line}>{line}</li>
        ))}
        {offer.groups.length > 0 && (
          <li>
            {offer.groups.length === 1 ? 'the group' : 'the groups'}{' '}
            {offer.groups.map((group, i) => [i > 0 && ', ', <bdi key={group}>{group}</bdi>])}
          </li>
        )}
      </ul>
      <p>
        <strong>Merge</strong> makes it all yours, under the name <bdi>{offer.nameAfter}</bdi>, and can’t be undone.
        {offer.days > 0 && ' Where you both played one daily deal, the attempt begun first counts.'}
        {otherWays && (
          <>
            {' '}
            It also ends {name}’s {otherWays}.
          </>
        )}
      </p>
      <p>
        <strong>Keep apart</strong> leaves it all with {name},{' '}
        {otherWays ? 'who can go on playing elsewhere.' : 'whom nobody can then sign in as again.'}
      </p>
      {offer.nameLockedUntil && (
        <p class="notice">
          That player’s name was struck, so {otherWays && 'after a merge '}you can’t change yours until{' '}
          {dateTime(offer.nameLockedUntil)}.
          {offer.nameAfter !== own && ' Yours was chosen since, so a merge replaces it.'}
        </p>
      )}
      <div class="row">
        <button type="button" class="button primary" disabled={busy} onClick={() => run(merge)}>
          Merge
        </button>
        <button type="button" class="button" disabled={busy} onClick={otherWays ? decline : () => setConfirming(true)}>
          Keep apart
        </button>
      </div>
      <p class="muted small">
        There is no hurry: this waits here until you answer. Bans from rooms and removals from groups carry over
        {otherWays ? ' with a merge.' : ' either way.'}
      </p>
      {confirming && (
        <Confirm
          title="Leave those games behind?"
          action="Leave them"
          onConfirm={decline}
          onClose={() => setConfirming(false)}
        >
          This browser is the only way back to what {name} played. You won’t be able to merge it later.
        </Confirm>
      )}
    </section>
  );
}
