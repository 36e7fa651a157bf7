import { effect } from '@preact/signals';
import { guest, newcomerName, recheckGuest } from '../net/guest';
import { FORGOTTEN_AT, writeStored } from '../net/storage';

/**
 * Keeps this tab's idea of its guest in step with the cookie, which all tabs share and none can read. It also hands a
 * newcomer's name on to their next page.
 */
export function followGuest(): () => void {
  const stop = effect(() => {
    if (guest.value) writeStored('guest', guest.value.id);
    writeStored('newcomerName', newcomerName.value || undefined);
  });
  const listening = new AbortController();
  const { signal } = listening;
  const isAboutGuest = (key: string | null) => key?.endsWith('.guest') || key?.endsWith(FORGOTTEN_AT);
  addEventListener('storage', ({ key }) => isAboutGuest(key) && recheckGuest(), { signal });
  // A tab that was asleep may have missed that event.
  document.addEventListener('visibilitychange', () => document.hidden || recheckGuest(), { signal });
  return () => {
    stop();
    listening.abort();
  };
}
