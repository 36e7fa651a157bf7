import { findGuest, guest, renameGuest } from '../../net/guest';
import { serverInfo } from '../../net/http';
import { NameForm } from '../../ui/NameForm';
import { address, useTitle } from '../../ui/navigate';
import { Pending, Shell } from '../../ui/Shell';
import { toast } from '../../ui/toast';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';
import { Games } from './Games';
import { Statistics } from './Statistics';
import { IssueTransfer, RedeemTransfer } from './Transfer';
import './me.css';

export function Me() {
  useTitle('Your games');
  const loaded = useLoad(async () => (await Promise.all([serverInfo(), findGuest()]))[0]);
  const [busy, run] = useAction();
  const me = guest.value;
  const transfer = new URLSearchParams(address.value.hash.slice(1)).get('transfer');
  const rename = (name: string) => run(async () => toast(`You are now ${(await renameGuest(name)).name}.`));
  if (!loaded.value) {
    return (
      <Shell>
        <Pending {...loaded} />
      </Shell>
    );
  }
  if (transfer) return <RedeemTransfer code={transfer} />;
  return (
    <Shell>
      <div class="row spread">
        <h1>Your games</h1>
        {me && (
          <a class="button" href="/me/account">
            Account and devices
          </a>
        )}
      </div>
      <div class="two-columns me">
        {me ? (
          <Statistics key={`statistics/${me.id}`} />
        ) : (
          <p class="panel">
            Nothing yet. <a href="/?play">Play a game</a>, and your results and statistics gather here. Played before?{' '}
            <a href="/me/account">Sign in</a>.
          </p>
        )}
        <div class="stack">
          <section class="panel">
            <NameForm name={me?.name ?? loaded.value.suggestedName} action="Save" busy={busy} onSubmit={rename} />
          </section>
          {me && <IssueTransfer />}
        </div>
        {me && <Games key={me.id} server={loaded.value} />}
      </div>
    </Shell>
  );
}
