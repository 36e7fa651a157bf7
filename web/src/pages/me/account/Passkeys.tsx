import { useState } from 'preact/hooks';
import { call } from '../../../net/http';
import type { Passkey } from '../../../protocol';
import { Confirm } from '../../../ui/Dialog';
import { toast } from '../../../ui/toast';
import { useAction } from '../../../ui/useAction';
import { longDate } from './dates';
import { Entry } from './Entry';
import type { AccountProps } from './useAccount';
import { makePasskey, passkeysWork } from './webauthn';

/** Lists, adds and removes passkeys. Where none can be made and none has been, it shows nothing. */
export function Passkeys({ account, name, onChange }: AccountProps & { name: string }) {
  const [asked, ask] = useState<Passkey>();
  const [busy, run] = useAction();
  const { passkeys, recoveryMadeAt } = account;
  if (passkeys.length === 0 && !passkeysWork()) return null;
  const add = async () => {
    await call('POST', '/api/me/passkeys', await makePasskey(name));
    toast('Passkey added.');
    onChange();
  };
  const remove = ({ id }: Passkey) => run(() => call('DELETE', `/api/me/passkeys/${id}`).then(onChange));
  return (
    <section class="panel stack">
      <h2>Passkeys</h2>
      <p class="muted">Sign in with your fingerprint, face or screen lock. There is nothing to type or remember.</p>
      {passkeys.length > 0 && (
        <ul class="plain-list account-list" aria-label="Passkeys">
          {passkeys.map((passkey) => (
            <Entry
              key={passkey.id}
              label={passkey.label ? `Made in ${passkey.label}` : 'A passkey'}
              facts={[
                longDate(passkey.madeAt),
                passkey.usedAt ? `last used on ${longDate(passkey.usedAt)}` : 'not used yet',
                passkey.site !== location.hostname && `works only at ${passkey.site}`,
              ]}
              action="Remove"
              busy={busy}
              onAction={() => ask(passkey)}
            />
          ))}
        </ul>
      )}
      {passkeysWork() && (
        <div class="row">
          <button type="button" class="button" disabled={busy} onClick={() => run(add)}>
            Add a passkey
          </button>
        </div>
      )}
      {asked && (
        <Confirm
          title="Remove this passkey?"
          action="Remove"
          onConfirm={() => remove(asked)}
          onClose={() => ask(undefined)}
        >
          It stops working here at once. Your device may list it until you delete it there too.
          {passkeys.length === 1 &&
            !recoveryMadeAt &&
            ' You have no recovery code, so only your signed-in devices will reach your games.'}
        </Confirm>
      )}
    </section>
  );
}
