import { findGuest, guest, renameGuest } from '../../net/guest';
import { serverInfo } from '../../net/http';
import type { Server } from '../../protocol';
import { NameForm } from '../../ui/NameForm';
import { address, useTitle } from '../../ui/navigate';
import { Pending, Shell } from '../../ui/Shell';
import { toast } from '../../ui/toast';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';
import { filterOf } from './filter';
import { Games } from './Games';
import { MergeOffers } from './MergeOffers';
import { MainFigures, NoGames, Progress, useSummary } from './Progress';
import { Rivals } from './Rivals';
import { Slips } from './Slips';
import { IssueTransfer, RedeemTransfer } from './Transfer';
import { uploadsVersion, WaitingGames } from './WaitingGames';
import './me.css';
import './progress.css';

export function Me() {
  useTitle('Your games');
  const loaded = useLoad(async () => (await Promise.all([serverInfo(), findGuest()]))[0]);
  const transfer = new URLSearchParams(address.value.hash.slice(1)).get('transfer');
  if (!loaded.value) {
    return (
      <Shell>
        <WaitingGames />
        <Pending {...loaded} />
      </Shell>
    );
  }
  if (transfer) return <RedeemTransfer code={transfer} />;
  return <OwnGames server={loaded.value} />;
}

function OwnGames({ server }: { server: Server }) {
  const [busy, run] = useAction();
  const me = guest.value;
  const rename = (name: string) => run(async () => toast(`You are now ${(await renameGuest(name)).name}.`));
  const filter = filterOf(address.value.searchParams, server);
  // Head-to-head scores are kept for all games together.
  const racesChosen = !filter.variant && (!filter.kind || filter.kind === 'race');
  const version = uploadsVersion();
  const summary = useSummary(me?.id, filter, version);
  return (
    <Shell>
      <section class="banner felt me-banner">
        <div>
          {me && (
            <p>
              <bdi>{me.name}</bdi>
            </p>
          )}
          <h1>Your games</h1>
          {me && <a href="/me/account">Account and devices</a>}
        </div>
        <MainFigures server={server} filter={filter} loaded={summary} />
      </section>
      <MergeOffers />
      <div class="two-columns me">
        <div class="stack">
          <WaitingGames />
          {me ? <Progress loaded={summary} /> : <NoGames />}
        </div>
        <div class="stack me-aside">
          {me && <Slips key={`slips ${me.id}`} player={me.id} version={version} />}
          {me && racesChosen && <Rivals key={me.id} version={version} />}
          <section class="panel">
            <NameForm name={me?.name ?? server.suggestedName} action="Save" busy={busy} onSubmit={rename} />
          </section>
          {me && <IssueTransfer />}
        </div>
        {me && <Games key={me.id} server={server} filter={filter} version={version} />}
      </div>
    </Shell>
  );
}
