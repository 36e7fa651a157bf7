import { useState } from 'preact/hooks';
import { call } from '../../../net/http';
import type { Recovery } from '../../../protocol';
import { Confirm } from '../../../ui/Dialog';
import { useAction } from '../../../ui/useAction';
import { longDate } from './dates';
import { RecoverySheet } from './RecoverySheet';
import type { AccountProps } from './useAccount';

/** Makes, replaces and removes the recovery code. The server keeps only a hash, so a code is shown just once. */
export function RecoveryCode({ account, name, onChange }: AccountProps & { name: string }) {
  const [code, setCode] = useState('');
  const [asking, ask] = useState<'replace' | 'remove'>();
  const [busy, run] = useAction();
  const change = (request: () => Promise<unknown>) => run(() => request().finally(onChange));
  const make = () => change(async () => setCode((await call<Recovery>('POST', '/api/me/recovery')).code));
  const remove = () => change(() => call('DELETE', '/api/me/recovery'));
  const madeAt = account.recoveryMadeAt;
  return (
    <section class="panel stack">
      <h2>Recovery code</h2>
      {code ? (
        <RecoverySheet code={code} name={name} onDone={() => setCode('')} />
      ) : madeAt ? (
        <>
          <p class="muted">You made one on {longDate(madeAt)}. If it is lost, or someone has seen it, replace it.</p>
          <div class="row">
            <button type="button" class="button" disabled={busy} onClick={() => ask('replace')}>
              Replace the code
            </button>
            <button type="button" class="button danger" disabled={busy} onClick={() => ask('remove')}>
              Remove the code
            </button>
          </div>
        </>
      ) : (
        <>
          <p class="muted">A code to print or save. Type it on any device, and your games are back.</p>
          <div class="row">
            <button type="button" class="button primary" disabled={busy} onClick={make}>
              Make a recovery code
            </button>
          </div>
        </>
      )}
      {asking === 'replace' && (
        <Confirm title="Replace your code?" action="Replace" onConfirm={make} onClose={() => ask(undefined)}>
          The old code stops working at once. Your devices stay signed in.
        </Confirm>
      )}
      {asking === 'remove' && (
        <Confirm title="Remove your code?" action="Remove" onConfirm={remove} onClose={() => ask(undefined)}>
          It stops working at once.
          {account.passkeys.length === 0 &&
            ' You have no passkey, so only your signed-in devices will reach your games.'}
        </Confirm>
      )}
    </section>
  );
}
