/** Reads what `writeStored` wrote. Nothing is cached, because another tab may change it. */
export function readStored<T>(key: string): T | undefined {
  try {
    return (JSON.parse(localStorage.getItem(`fortyrace.${key}`) ?? 'null') as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value, or with undefined forgets it. Where the browser forbids storage, play goes on without. */
export function writeStored(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(`fortyrace.${key}`);
    else localStorage.setItem(`fortyrace.${key}`, JSON.stringify(value));
  } catch {
    // The value lasts only as long as the page.
  }
}
