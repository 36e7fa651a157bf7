import { useEffect, useState } from 'preact/hooks';

export interface Loaded<T> {
  value?: T;
  error?: unknown;
  /** Loads again, keeping the value in sight meanwhile. */
  reload: () => void;
}

/**
 * Runs `load` on mounting and whenever `key` changes. It never returns the answer for an earlier key. A new `version`
 * is like a reload.
 */
export function useLoad<T>(load: () => Promise<T>, key = '', version = ''): Loaded<T> {
  const [answer, setAnswer] = useState<{ key?: string; value?: T; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setAnswer({ key, value }),
      (error: unknown) => wanted && setAnswer((old) => ({ ...(old.key === key && old), key, error })),
    );
    return () => {
      wanted = false;
    };
  }, [key, version, attempt]);
  return { ...(answer.key === key && answer), reload: () => setAttempt((n) => n + 1) };
}
