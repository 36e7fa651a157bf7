import { createGuest } from '../../../net/guest';
import { serverInfo } from '../../../net/http';
import { NameForm } from '../../../ui/NameForm';
import { useTitle } from '../../../ui/navigate';
import { Pending, Shell } from '../../../ui/Shell';
import { useAction } from '../../../ui/useAction';
import { useLoad } from '../../../ui/useLoad';
import { SignIn } from './SignIn';
import './account.css';

/** Stands in for every page of a browser that was signed out, until it is someone again. The page then opens. */
export function SignedOut() {
  useTitle('Signed out');
  const info = useLoad(serverInfo);
  const [busy, run] = useAction();
  return (
    <Shell width="narrow">
      <section class="panel stack">
        <h1>This device was signed out</h1>
        <p role="alert">It no longer plays as you. Sign in again to go on where you were.</p>
        <SignIn />
      </section>
      <section class="panel stack">
        <h2>Or start as a new player</h2>
        {info.value ? (
          <NameForm
            name={info.value.suggestedName}
            action="Start"
            busy={busy}
            onSubmit={(name) => run(() => createGuest(name))}
          />
        ) : (
          <Pending {...info} />
        )}
      </section>
    </Shell>
  );
}
