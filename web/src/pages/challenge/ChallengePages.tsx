import { address } from '../../ui/navigate';
import { NoticePage, Shell } from '../../ui/Shell';
import { ChallengePage } from './ChallengePage';
import { NewChallengePage } from './NewChallengePage';
import { OwnChallenges } from './OwnChallenges';
import { RunPage } from './RunPage';

const challengePath = /^\/c(?:\/([^/]+)(?:\/deals\/(\d+)\/runs\/([\w-]+))?)?\/?$/;

/** Every page under /c. */
export function ChallengePages() {
  const { pathname, search } = address.value;
  const [found, typed, deal, player] = challengePath.exec(pathname) ?? [];
  if (!found) return <NoticePage title="No such page" text="Check the address, or start from the home page." />;
  // Spaces and the like that were pasted with a link arrive escaped.
  const id = typed?.replace(/%[0-9a-f]{2}/gi, '');
  if (!id || id === 'new')
    return <Shell width="one-card">{id ? <NewChallengePage key={search} /> : <OwnChallenges />}</Shell>;
  return (
    <Shell>
      {player ? <RunPage id={id} deal={Number(deal)} player={player} /> : <ChallengePage key={id} id={id} />}
    </Shell>
  );
}
