import { address } from '../../ui/navigate';
import { NoticePage, Shell } from '../../ui/Shell';
import { defaultVariant } from './api';
import { DayPage } from './DayPage';
import { RunPage, WinPage } from './ReplayPages';

const dailyPath = /^\/daily(?:\/([\d-]+)(?:\/(win)|\/runs\/([\w-]+))?)?\/?$/;

/** Every page under /daily, but for a group's. */
export function Daily() {
  const { pathname, searchParams } = address.value;
  const [found, date, win, player] = dailyPath.exec(pathname) ?? [];
  if (!found) return <NoticePage title="No such page" text="Check the address, or start from the home page." />;
  const choice = {
    variant: searchParams.get('variant') || defaultVariant,
    date: date ?? searchParams.get('date') ?? undefined,
  };
  return (
    <Shell>
      {player ? (
        <RunPage choice={choice} player={player} />
      ) : win ? (
        <WinPage choice={choice} />
      ) : (
        <DayPage choice={choice} />
      )}
    </Shell>
  );
}
