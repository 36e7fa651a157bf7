import type { Choices, Room, Rules } from '../protocol';

const USUAL_VARIANT = 'forty-and-eight';

function seedIn(url: URL): string | undefined {
  // Chat apps add parameters of their own, and some turn "?12345" into "?12345=".
  const bare = [...url.searchParams].find(([key, value]) => value === '' && /^#?\d/.test(key));
  return (url.searchParams.get('seed') ?? bare?.[0])?.replace('#', '');
}

/** The game that an address asks for. Nothing is checked here: the server validates it and explains any refusal. */
export function choicesIn(url: URL): Pick<Choices, 'seed' | 'variant' | 'rules'> {
  const query = url.searchParams;
  const seed = seedIn(url);
  const variant =
    query.get('variant') ?? (query.has('decks') ? 'custom' : seed === undefined ? undefined : USUAL_VARIANT);
  if (variant !== 'custom') return { seed, variant };
  const number = (name: string) => Number(query.get(name)) || 0;
  const rules: Rules = {
    decks: number('decks'),
    columns: number('columns'),
    rows: number('rows'),
    passes: number('passes'),
    build: (query.get('build') ?? 'suit') as Rules['build'],
    takeback: query.get('takeback') === 'yes',
  };
  return { seed, variant, rules };
}

/** The address that deals this game again; without a seed, any game of its rules. */
export function soloAddress({ seed, variant, rules }: Partial<Pick<Room, 'seed' | 'variant' | 'rules'>>): string {
  const start = `/?${seed ?? 'play'}`;
  if (!variant || (variant === USUAL_VARIANT && seed)) return start;
  if (variant !== 'custom' || !rules) return `${start}&variant=${variant}`;
  const { decks, columns, rows, passes, build, takeback } = rules;
  return `${start}&variant=custom&decks=${decks}&columns=${columns}&rows=${rows}&passes=${passes}&build=${build}&takeback=${takeback ? 'yes' : 'no'}`;
}
