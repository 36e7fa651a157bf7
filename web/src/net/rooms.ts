import type { Advice, NewRoom, Replay, Room } from '../protocol';
import { postAsGuest } from './guest';
import { call } from './http';

const roomPath = (code: string) => `/api/rooms/${encodeURIComponent(code)}`;
export const racePath = (code: string, race: number) => `${roomPath(code)}/races/${race}`;

export const createRoom = (room: NewRoom) => postAsGuest<Room>('/api/rooms', room);
export const quickMatch = (variant?: string, startHome?: number) =>
  postAsGuest<Room>('/api/match', { variant, startHome, bots: true });
export const getRoom = (code: string) => call<Room>('GET', roomPath(code));
export const getRace = (code: string, race: number) => call<Room>('GET', racePath(code, race));
export const getReplay = (code: string, race: number) => call<Replay>('GET', `${racePath(code, race)}/replay`);
export const askHint = (code: string) => call<Advice>('POST', `${roomPath(code)}/hint`);
export const askOutlook = (code: string) => call<Advice>('POST', `${roomPath(code)}/outlook`);
export const askSolution = (code: string, race: number) => call<Advice>('POST', `${racePath(code, race)}/solution`);
