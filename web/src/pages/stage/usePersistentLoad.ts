import { useEffect } from 'preact/hooks';
import { Refusal } from '../../net/http';
import { useLoad } from '../../ui/useLoad';

const retryMs = 3000;

/** As useLoad, for a page with nobody there to press "Try again". It gives up only on what isn't there or is secret. */
export function usePersistentLoad<T>(load: () => Promise<T>, key: string): T | undefined {
  const { value, error, reload } = useLoad(load, key);
  useEffect(() => {
    if (!error || (error instanceof Refusal && [403, 404].includes(error.status))) return;
    const timer = setTimeout(reload, retryMs);
    return () => clearTimeout(timer);
  }, [error]);
  return value;
}
