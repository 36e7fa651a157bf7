import { postAsGuest } from '../../net/guest';
import { call, query } from '../../net/http';
import type {
  Challenge,
  Club,
  EventPage,
  Group,
  GroupList,
  Listing,
  Season,
  SeasonPage,
  SeasonTable,
  SeasonTerms,
} from '../../protocol';

const path = (id: string) => `/api/groups/${id}`;
const membersPath = (id: string) => `/api/daily/groups/${id}`;

export const ownTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const getClub = (id: string, invite?: string) => call<Club>('GET', path(id) + query({ invite }));
export const getPast = (id: string, before: number, invite?: string) =>
  call<EventPage>('GET', `${path(id)}/events${query({ before, invite })}`);
export const getSeasons = (id: string, before: number, invite?: string) =>
  call<SeasonPage>('GET', `${path(id)}/seasons${query({ before, invite })}`);
export const getSeason = (id: string, invite?: string) =>
  call<SeasonTable>('GET', `/api/seasons/${id}${query({ invite })}`);

export const joinGroup = (id: string, invite?: string) =>
  postAsGuest<Group>(`${membersPath(id)}/members${query({ invite })}`);
export const removeMember = (id: string, player: string) =>
  call<GroupList>('DELETE', `${membersPath(id)}/members/${player}`);
export const liftRemoval = (id: string, player: string) =>
  call<Group>('DELETE', `${membersPath(id)}/removed/${player}`);
export const setOrganiser = (id: string, player: string, organises: boolean) =>
  call<Club>(organises ? 'POST' : 'DELETE', `${path(id)}/organisers/${player}`);
export const renameGroup = (id: string, name: string) => call<Club>('PATCH', path(id), { name });
export const replaceLink = (id: string) => call<Club>('POST', `${path(id)}/invitation`);

export const removeEvent = (id: string, event: Listing) =>
  call<Club>('DELETE', `${path(id)}/events/${event.kind}/${event.id}`);
export const runAgain = (challenge: string) =>
  call<Challenge>('POST', `/api/challenges/${challenge}/again${query({ timeZone: ownTimeZone() })}`);

export const startSeason = (id: string, terms: SeasonTerms) => call<Season>('POST', `${path(id)}/seasons`, terms);
export const changeSeason = (id: string, terms: SeasonTerms) => call<Season>('PATCH', `/api/seasons/${id}`, terms);
export const cancelSeason = (id: string) => call<Season>('DELETE', `/api/seasons/${id}`);

export const seasonAddress = (id: string, invite?: string) => `/seasons/${id}${query({ invite })}`;
export const eventAddress = ({ kind, id }: Listing) => (kind === 'night' ? `/n/${id}` : `/c/${id}`);
