/** What a unit test's server answers: a status and a body, or with nothing, no answer at all. */
export type Answer = readonly [status: number, body: object | string] | undefined;

/**
 * Gives a unit test what `net` needs of a browser: empty storage, cookies, and a server that answers as told.
 * It returns the way to take them away again.
 */
export function fakeBrowser(server: (route: string, body: never) => Answer): () => void {
  const items: Record<string, string> = {};
  const localStorage = Object.defineProperties(items, {
    getItem: { value: (key: string) => items[key] ?? null },
    setItem: { value: (key: string, value: string) => Object.assign(items, { [key]: value }) },
    removeItem: { value: (key: string) => delete items[key] },
  });
  const fetch = async (path: string, { method, body }: { method: string; body?: string }) => {
    const answer = server(`${method} ${path}`, JSON.parse(body ?? 'null') as never);
    if (!answer) throw new TypeError('Failed to fetch');
    const [status, content] = answer;
    return new Response(typeof content === 'string' ? content : JSON.stringify(content), { status });
  };
  const fakes = Object.entries({ localStorage, fetch, document: { cookie: '' }, navigator: {} });
  const before = fakes.map(([name]) => [name, Object.getOwnPropertyDescriptor(globalThis, name)] as const);
  for (const [name, value] of fakes) Object.defineProperty(globalThis, name, { value, configurable: true });
  return () => {
    for (const [name, was] of before) {
      if (was) Object.defineProperty(globalThis, name, was);
      else Reflect.deleteProperty(globalThis, name);
    }
  };
}
