import type { FunctionComponent } from 'preact';
import { address } from '../../ui/navigate';
import { NoticePage } from '../../ui/Shell';
import { type DailyTablesProps, GroupPage } from './GroupPage';
import { OwnGroups } from './OwnGroups';
import { SeasonPage } from './SeasonPage';
import './group.css';

/** Every page of groups and seasons. A group's first address, under /daily, is that of its daily tables. */
export function GroupPages({ DailyTables }: { DailyTables: FunctionComponent<DailyTablesProps> }) {
  const path = address.value.pathname.replace(/\/$/, '').toLowerCase();
  const invite = address.value.searchParams.get('invite') ?? undefined;
  if (path === '/g') return <OwnGroups />;
  const [, season] = /^\/seasons\/(\w+)$/.exec(path) ?? [];
  if (season) return <SeasonPage key={season} id={season} invite={invite} />;
  const [, id] = /^\/(?:g|daily\/groups)\/(\w+)(?:\/daily)?$/.exec(path) ?? [];
  if (!id) return <NoticePage title="No such page" text="Check the address, or start from the home page." />;
  const daily = path.split('/').includes('daily');
  return <GroupPage key={id} id={id} invite={invite} DailyTables={daily ? DailyTables : undefined} />;
}
