const PREFIX = 'fortyrace.';
/** When the browser last forgot a deleted player. */
export const FORGOTTEN_AT = 'forgottenAt';

const forgottenAt = () => readStored<number>(FORGOTTEN_AT) ?? 0;
const forgottenAtOpening = forgottenAt();

/** Whether this page was opened for a player who has since been forgotten. Nothing that it holds may be stored or sent. */
export const isForgotten = () => forgottenAt() > forgottenAtOpening;

/** Reads what `writeStored` wrote. Nothing is cached, because another tab may change it. */
export function readStored<T>(key: string): T | undefined {
  try {
    return (JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null') as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Stores a value, or with undefined forgets it, and reports whether it could. Where the browser forbids storage, play
 * goes on without.
 */
export function writeStored(key: string, value: unknown): boolean {
  if (isForgotten()) return false;
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The keys of the stored values that start with some text. */
export function storedKeys(start: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

/** Removes all that the browser keeps of a deleted player, and leaves the page. It never resolves, so no caller goes on. */
export function forgetPlayer(): Promise<never> {
  if (!isForgotten()) {
    for (const key of storedKeys('')) writeStored(key, undefined);
    writeStored(FORGOTTEN_AT, Math.max(Date.now(), forgottenAtOpening + 1));
  }
  location.replace('/privacy?deleted');
  return new Promise(() => {});
}
