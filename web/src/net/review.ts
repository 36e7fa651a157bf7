import type { Advice } from '../protocol';
import { call } from './http';
import { racePath } from './rooms';

/** The longest review takes three of the server's turns on an ordinary core. */
const MOST_TURNS = 4;

/** Asks for a review, and again while it is unfinished and still wanted. The server goes on from where it stopped. */
export async function askReview(code: string, race: number, player: string, unwanted?: AbortSignal): Promise<Advice> {
  for (let turn = 1; ; turn++) {
    const advice = await call<Advice>('POST', `${racePath(code, race)}/reviews/${encodeURIComponent(player)}`);
    if (!advice.unfinished || turn === MOST_TURNS || unwanted?.aborted) return advice;
  }
}
