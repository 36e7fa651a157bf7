import { useState } from 'preact/hooks';
import { comeBack } from '../../net/account';
import { guest } from '../../net/guest';
import { call } from '../../net/http';
import type { Transfer } from '../../protocol';
import { Dialog } from '../../ui/Dialog';
import { dateTime } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { navigate } from '../../ui/navigate';
import { NoticePage } from '../../ui/Shell';
import { QrCode, ShareLink, useOrigin } from '../../ui/share';
import { toast } from '../../ui/toast';
import { useAction } from '../../ui/useAction';

/** Issues the one-time link that makes another device this player. */
export function IssueTransfer() {
  const [transfer, setTransfer] = useState<Transfer>();
  const [busy, run] = useAction();
  // A fragment reaches no server's or proxy's log.
  const link = `${useOrigin()}/me#transfer=${encodeURIComponent(transfer?.code ?? '')}`;
  const issue = async () => setTransfer(await call<Transfer>('POST', '/api/me/transfers'));
  return (
    <section class="panel stack">
      <h2>Another device</h2>
      <p class="muted">Carry your name, races and streaks to another browser with a one-time link.</p>
      <button type="button" class="button" disabled={busy} onClick={() => run(issue)}>
        <Icon name="qr" /> Make a link
      </button>
      {transfer && (
        <Dialog title="Open this on the other device" onClose={() => setTransfer(undefined)}>
          <QrCode text={link} />
          <ShareLink label="One-time link" url={link} />
          <p class="muted small">
            Whoever opens it first plays as you, so keep it to yourself.
            {transfer.expiresAt && ` It works until ${dateTime(transfer.expiresAt)}.`}
          </p>
        </Dialog>
      )}
    </section>
  );
}

/** Asks before using a link, as that spends it and replaces whoever this browser was. */
export function RedeemTransfer({ code }: { code: string }) {
  const [busy, run] = useAction();
  const redeem = async () => {
    toast(`You are now ${(await comeBack('/api/transfers', { code })).name} on this device too.`);
    navigate('/me', { replace: true });
  };
  const loss = guest.value ? ` You can then merge what you have played here as ${guest.value.name}.` : '';
  return (
    <NoticePage
      title="Play here as yourself"
      text={`This link brings your name and games from your other device. Use it only if you made it.${loss}`}
    >
      <button type="button" class="button primary" disabled={busy} onClick={() => run(redeem)}>
        Use this device
      </button>
    </NoticePage>
  );
}
