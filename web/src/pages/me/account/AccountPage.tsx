import { findGuest, guest } from '../../../net/guest';
import type { Guest } from '../../../protocol';
import { address, navigate, useTitle } from '../../../ui/navigate';
import { Pending, Shell } from '../../../ui/Shell';
import { useLoad } from '../../../ui/useLoad';
import { IssueTransfer } from '../Transfer';
import { pageAfterSignIn } from './afterSignIn';
import { Devices } from './Devices';
import { Passkeys } from './Passkeys';
import { RecoveryCode } from './RecoveryCode';
import { SignIn } from './SignIn';
import { useAccount } from './useAccount';
import { YourData } from './YourData';
import './account.css';

const goOn = () => navigate(pageAfterSignIn(address.peek()), { replace: true });

/** A player's ways of signing in and their devices. For a newcomer, or a scanned recovery code, it is where to sign in. */
export function AccountPage() {
  const found = useLoad(findGuest);
  const me = guest.value;
  const signingIn = me === null || address.value.hash.startsWith('#recovery');
  useTitle(signingIn ? 'Sign in' : 'Your account');
  if (found.value === undefined) {
    return (
      <Shell>
        <Pending {...found} />
      </Shell>
    );
  }
  if (me && !signingIn) return <OwnAccount me={me} />;
  return (
    <Shell width="one-card">
      <section class="panel stack">
        <h1>Sign in</h1>
        <p>Played before? Bring your name, games and streaks to this device.</p>
        <SignIn onDone={goOn} />
        {!me && (
          <p class="muted newcomer-note">
            New here? There is nothing to sign up for: <a href="/?play">just play</a>.
          </p>
        )}
      </section>
    </Shell>
  );
}

function OwnAccount({ me }: { me: Guest }) {
  const { name } = me;
  const loaded = useAccount();
  const { value: account, reload } = loaded;
  return (
    <Shell>
      <section class="banner felt">
        <h1>Your account</h1>
        <a href="/me">Your games</a>
      </section>
      {account && (
        <p class={account.kept ? 'notice' : 'notice warning'}>
          You play as <bdi>{name}</bdi>.{' '}
          {account.kept
            ? 'You can sign in on any device, however long you stay away.'
            : 'Clearing this browser’s cookies would cut it off from your games. A recovery code or a passkey lets you back in, with no email or password.'}
        </p>
      )}
      {(!account || !!loaded.error) && <Pending {...loaded} />}
      {account && (
        <div class="two-columns">
          <div class="stack">
            <RecoveryCode account={account} name={name} onChange={reload} />
            <Passkeys account={account} name={name} onChange={reload} />
            <Devices account={account} onChange={reload} />
          </div>
          <div class="stack">
            <IssueTransfer />
            <section class="panel stack">
              <h2>Played before?</h2>
              <p class="muted">If your games are under another name, sign in as that player.</p>
              <SignIn onDone={goOn} />
            </section>
            <YourData me={me} />
          </div>
        </div>
      )}
    </Shell>
  );
}
