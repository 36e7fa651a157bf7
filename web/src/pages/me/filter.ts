import type { GameKind, Server } from '../../protocol';

/** Which games the page is about. An empty field chooses all. */
export interface Filter {
  variant: string;
  kind: GameKind | '';
}

export const kindNames: Record<GameKind, string> = {
  solo: 'Solo',
  race: 'Races',
  daily: 'Daily',
  challenge: 'Challenges',
  practice: 'Practice',
};

export const kinds = Object.keys(kindNames) as GameKind[];

export const variantIds = ({ variants }: Pick<Server, 'variants'>) => [...variants.map(({ id }) => id), 'custom'];

export function variantName({ variants }: Pick<Server, 'variants'>, id: string): string {
  return variants.find((variant) => variant.id === id)?.name ?? 'Custom';
}

/** Reads the filter in an address. A game or a kind that this server doesn't have chooses all. */
export function filterOf(query: URLSearchParams, server: Pick<Server, 'variants'>): Filter {
  return {
    variant: variantIds(server).find((id) => id === query.get('variant')) ?? '',
    kind: kinds.find((kind) => kind === query.get('kind')) ?? '',
  };
}

/** Adds a query to a path, without the fields that are empty. */
export function withQuery(path: string, filter: Filter, more: Record<string, string> = {}): string {
  const query = String(new URLSearchParams(Object.entries({ ...filter, ...more }).filter(([, value]) => value)));
  return query ? `${path}?${query}` : path;
}
