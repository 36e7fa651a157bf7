import { postAsGuest } from '../../net/guest';
import { call } from '../../net/http';
import type { Calendar, Daily, DayChoice, Group, GroupList, GroupTables, Replay, Room } from '../../protocol';

export const defaultVariant = 'forty-and-eight';

function query(values: Record<string, string | number | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length ? `?${new URLSearchParams(given)}` : '';
}

const get = <T>(path: string, { variant, date }: DayChoice, more = {}) =>
  call<T>('GET', `/api/daily${path}${query({ variant, date, ...more })}`);
const groupPath = (id: string) => `/groups/${encodeURIComponent(id)}`;

export const getDaily = (day: DayChoice, offset: number, limit: number) => get<Daily>('', day, { offset, limit });
export const getRun = (day: DayChoice, player: string) => get<Replay>(`/runs/${encodeURIComponent(player)}`, day);
export const getCalendar = (variant: string, month: string) => get<Calendar>('/calendar', { variant }, { month });
export const getGroups = () => get<GroupList>('/groups', {});
export const getTables = (id: string, day: DayChoice) => get<GroupTables>(groupPath(id), day);

export const beginAttempt = (variant: string) => postAsGuest<Room>('/api/daily/attempts', { variant });
export const beginPractice = ({ variant, date }: DayChoice) =>
  postAsGuest<Room>('/api/daily/practice', { variant, date });
export const createGroup = (name: string) => postAsGuest<Group>('/api/daily/groups', { name });
export const joinGroup = (id: string) => postAsGuest<Group>(`/api/daily${groupPath(id)}/members`);
export const removeMember = (id: string, player: string) =>
  call<GroupList>('DELETE', `/api/daily${groupPath(id)}/members/${player}`);
export const liftRemoval = (id: string, player: string) =>
  call<Group>('DELETE', `/api/daily${groupPath(id)}/removed/${player}`);

const unlessDefault = (variant?: string) => (variant === defaultVariant ? undefined : variant);

/** The address of a day's page, or of a page below it. With no date, that is today's. */
export function dayAddress({ variant, date }: DayChoice, below = ''): string {
  return `/daily${date ? `/${date}` : ''}${below}${query({ variant: unlessDefault(variant) })}`;
}

/** The address of a group's tables for a day. With no date, they are today's. */
export function groupAddress(id: string, { variant, date }: DayChoice): string {
  return `/daily${groupPath(id)}${query({ variant: unlessDefault(variant), date })}`;
}
