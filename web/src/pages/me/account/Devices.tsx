import { useState } from 'preact/hooks';
import { guest } from '../../../net/guest';
import { call } from '../../../net/http';
import type { Device } from '../../../protocol';
import { Confirm } from '../../../ui/Dialog';
import { toast } from '../../../ui/toast';
import { useAction } from '../../../ui/useAction';
import { lastUse, longDate } from './dates';
import { Entry } from './Entry';
import type { AccountProps } from './useAccount';

const labelOf = (device: Device) => device.label ?? 'An earlier device';

/** Where the player is signed in, with sign-out for each. */
export function Devices({ account, onChange }: AccountProps) {
  const [asked, ask] = useState<Device | 'others'>();
  const [busy, run] = useAction();
  const signOut = (which: Device | 'others') =>
    run(async () => {
      await call('DELETE', which === 'others' ? '/api/me/devices' : `/api/me/devices/${which.id}`);
      toast('Signed out.');
      if (which !== 'others' && which.current) guest.value = null;
      else onChange();
    });
  return (
    <section class="panel stack">
      <h2>Signed-in devices</h2>
      <ul class="plain-list account-list" aria-label="Devices">
        {account.devices.map((device) => (
          <Entry
            key={device.id}
            label={labelOf(device)}
            badge={device.current ? 'This device' : undefined}
            facts={[
              device.current ? 'In use now' : lastUse(device.usedAt, Date.now()),
              device.signedInAt && `since ${longDate(device.signedInAt)}`,
            ]}
            action="Sign out"
            busy={busy}
            onAction={() => ask(device)}
          />
        ))}
      </ul>
      {account.devices.length > 2 && (
        <div class="row">
          <button type="button" class="button" disabled={busy} onClick={() => ask('others')}>
            Sign out all the others
          </button>
        </div>
      )}
      {asked && (
        <Confirm
          title={`Sign out ${asked === 'others' ? 'all the others' : asked.current ? 'this device' : labelOf(asked)}?`}
          action="Sign out"
          onConfirm={() => signOut(asked)}
          onClose={() => ask(undefined)}
        >
          {asked !== 'others' && asked.current
            ? wayBack(account)
            : 'Any race that is open there closes, and your games stay yours. If someone else has had the device, check your recovery code and passkeys too.'}
        </Confirm>
      )}
    </section>
  );
}

function wayBack({ recoveryMadeAt, kept, devices }: AccountProps['account']): string {
  if (kept) return `To sign in again you will need your ${recoveryMadeAt ? 'recovery code' : 'passkey'}.`;
  if (devices.length > 1)
    return 'You have no recovery code or passkey. Only a link from another device can sign you in again.';
  return 'You have no recovery code, passkey or other device, so you would lose your games for good. Make a recovery code first.';
}
