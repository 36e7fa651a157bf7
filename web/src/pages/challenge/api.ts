import { postAsGuest } from '../../net/guest';
import { call } from '../../net/http';
import type { Challenge, Closing, NewChallenge, OwnChallenges, Replay, Room } from '../../protocol';

export const challengePath = (id: string) => `/api/challenges/${encodeURIComponent(id)}`;

export const getChallenge = (id: string, offset = 0, limit = 1) =>
  call<Challenge>('GET', `${challengePath(id)}?offset=${offset}&limit=${limit}`);
export const getOwnChallenges = () => call<OwnChallenges>('GET', '/api/challenges');
export const getRun = (id: string, deal: number, player: string) =>
  call<Replay>('GET', `${challengePath(id)}/deals/${deal}/runs/${encodeURIComponent(player)}`);

export const createChallenge = (asked: NewChallenge) => postAsGuest<Challenge>('/api/challenges', asked);
export const beginAttempt = (id: string, deal: number) =>
  postAsGuest<Room>(`${challengePath(id)}/deals/${deal}/attempts`);
export const setClosing = (id: string, closing: Closing) => call<Challenge>('PATCH', challengePath(id), closing);
export const removeEntry = (id: string, player: string) =>
  call<Challenge>('DELETE', `${challengePath(id)}/entries/${player}`);

export const runAddress = (id: string, deal: number, player: string) => `/c/${id}/deals/${deal}/runs/${player}`;
