import { call, Refusal } from '../../net/http';
import type { Games, Summary } from '../../protocol';
import { type Filter, withQuery } from './filter';

const PAGE_SIZE = 20;

export const isBadRequest = (error: unknown) => error instanceof Refusal && error.code === 'bad-request';

/** Asks for the months of the reader's time zone, or of UTC if the server doesn't know that. */
export async function loadSummary(filter: Filter): Promise<Summary> {
  const ask = (timeZone: string) => call<Summary>('GET', withQuery('/api/me/summary', filter, { timeZone }));
  try {
    return await ask(Intl.DateTimeFormat().resolvedOptions().timeZone);
  } catch (error) {
    if (isBadRequest(error)) return ask('');
    throw error;
  }
}

/** Fills a page of games. The server looks only so far for those that a filter chooses, so this may ask it again. */
export async function loadGames(filter: Filter, before: string): Promise<Games> {
  const page: Games = { games: [], next: before };
  do {
    const query = { limit: String(PAGE_SIZE - page.games.length), before: page.next ?? '' };
    const { games, next } = await call<Games>('GET', withQuery('/api/me/games', filter, query));
    page.games.push(...games);
    page.next = next;
  } while (page.next && page.games.length < PAGE_SIZE);
  return page;
}
