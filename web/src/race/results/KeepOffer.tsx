import { useState } from 'preact/hooks';
import { getAccount } from '../../net/account';
import { guest } from '../../net/guest';
import { readStored, writeStored } from '../../net/storage';
import { useLoad } from '../../ui/useLoad';
import './keepOffer.css';

/**
 * Offers a recovery code or a passkey beside a result that is worth keeping, to a player who has neither and hasn't
 * declined. It takes no focus, and shows nothing without a signal.
 */
export function KeepOffer({ what, target }: { what: string; target?: string }) {
  const id = guest.value?.id;
  const [declinedBy, setDeclinedBy] = useState(() => readStored<string>('keepOfferDeclined'));
  const open = id !== undefined && id !== declinedBy;
  const account = useLoad(async () => (open ? getAccount() : undefined), id).value;
  if (!open || !account || account.kept) return null;
  const decline = () => {
    writeStored('keepOfferDeclined', id);
    setDeclinedBy(id);
  };
  return (
    <aside class="notice small keep-offer" aria-label="Keep your games">
      <p>Clearing cookies would lose {what}.</p>
      <div class="row">
        <a class="button small" href="/me/account" target={target}>
          Keep my games
        </a>
        <button type="button" class="button small quiet" onClick={decline}>
          No thanks
        </button>
      </div>
    </aside>
  );
}
