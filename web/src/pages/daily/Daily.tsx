import { address } from '../../ui/navigate';
import { NoticePage, Shell } from '../../ui/Shell';
import { defaultVariant } from './api';
import { DayPage } from './DayPage';
import { GroupPage } from './GroupPage';
import { RunPage, WinPage } from './ReplayPages';

const dailyPath = /^\/daily(?:\/groups\/(\w+)|\/([\d-]+)(?:\/(win)|\/runs\/([\w-]+))?)?\/?$/;

/** Every page under /daily. */
export function Daily() {
  const { pathname, searchParams } = address.value;
  const [found, group, date, win, player] = dailyPath.exec(pathname) ?? [];
  if (!found) return <NoticePage title="No such page" text="Check the address, or start from the home page." />;
  const choice = {
    variant: searchParams.get('variant') || defaultVariant,
    date: date ?? searchParams.get('date') ?? undefined,
  };
  return (
    <Shell>
      {group ? (
        <GroupPage key={group} id={group} choice={choice} />
      ) : player ? (
        <RunPage choice={choice} player={player} />
      ) : win ? (
        <WinPage choice={choice} />
      ) : (
        <DayPage choice={choice} />
      )}
    </Shell>
  );
}
