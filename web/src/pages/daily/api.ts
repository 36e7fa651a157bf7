import { postAsGuest } from '../../net/guest';
import { call, query } from '../../net/http';
import type { Calendar, Daily, DayChoice, GroupTables, Replay, Room } from '../../protocol';

export const defaultVariant = 'forty-and-eight';

const get = <T>(path: string, { variant, date }: DayChoice, more = {}) =>
  call<T>('GET', `/api/daily${path}${query({ variant, date, ...more })}`);

export const getDaily = (day: DayChoice, offset: number, limit: number) => get<Daily>('', day, { offset, limit });
export const getRun = (day: DayChoice, player: string) => get<Replay>(`/runs/${encodeURIComponent(player)}`, day);
export const getCalendar = (variant: string, month: string) => get<Calendar>('/calendar', { variant }, { month });
export const getTables = (id: string, day: DayChoice, invite?: string) =>
  get<GroupTables>(`/groups/${id}`, day, { invite });

export const beginAttempt = (variant: string) => postAsGuest<Room>('/api/daily/attempts', { variant });
export const beginPractice = ({ variant, date }: DayChoice) =>
  postAsGuest<Room>('/api/daily/practice', { variant, date });

const unlessDefault = (variant?: string) => (variant === defaultVariant ? undefined : variant);

/** The address of a day's page, or of a page below it. With no date, that is today's. */
export function dayAddress({ variant, date }: DayChoice, below = ''): string {
  return `/daily${date ? `/${date}` : ''}${below}${query({ variant: unlessDefault(variant) })}`;
}

/** The address of a group's tables for a day. With no date, they are today's. */
export function tablesAddress(id: string, { variant, date }: DayChoice, invite?: string): string {
  return `/g/${id}/daily${query({ variant: unlessDefault(variant), date, invite })}`;
}
