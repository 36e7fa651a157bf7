import { useEffect } from 'preact/hooks';
import { guest } from '../../net/guest';
import { Refusal } from '../../net/http';
import { type Loaded, useLoad } from '../../ui/useLoad';

const refreshMs = 30_000;

/** Whether asking again would get the same answer. */
export const isFinal = (error: unknown): error is Refusal =>
  error instanceof Refusal && [403, 404].includes(error.status);

/** Loads something, and again from time to time while the page is in sight. It drops what the reader may no longer see. */
export function useFresh<T>(load: () => Promise<T>, key: string): Loaded<T> {
  const loaded = useLoad(load, key, `${guest.value?.id}/${guest.value?.name}`);
  useEffect(() => {
    const refresh = () => document.hidden || loaded.reload();
    const timer = setInterval(refresh, refreshMs);
    document.addEventListener('visibilitychange', refresh);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', refresh);
    };
  }, []);
  return isFinal(loaded.error) ? { ...loaded, value: undefined } : loaded;
}
