import { guest } from '../../net/guest';
import { isFinal } from '../../ui/Unavailable';
import { type Loaded, useLoad } from '../../ui/useLoad';
import { useRefresh } from '../../ui/useRefresh';

const refreshMs = 30_000;

/** Loads something, and again from time to time while the page is in sight. It drops what the reader may no longer see. */
export function useFresh<T>(load: () => Promise<T>, key: string): Loaded<T> {
  const loaded = useLoad(load, key, `${guest.value?.id}/${guest.value?.name}`);
  useRefresh(loaded, refreshMs);
  return isFinal(loaded.error) ? { ...loaded, value: undefined } : loaded;
}
