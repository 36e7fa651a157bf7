import type { Group, GroupList } from '../protocol';
import { postAsGuest } from './guest';
import { call, query } from './http';

export const getGroups = () => call<GroupList>('GET', '/api/daily/groups');
export const createGroup = (name: string) => postAsGuest<Group>('/api/daily/groups', { name });

/** The address of a group's page. With its invitation, that is the link that lets others in. */
export const groupAddress = (id: string, invite?: string) => `/g/${id}${query({ invite })}`;
