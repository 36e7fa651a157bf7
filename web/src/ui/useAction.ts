import { useState } from 'preact/hooks';
import { toastError } from './toast';

/** Runs one request at a time, so that a double click does it once, and shows a failure. */
export function useAction(): [busy: boolean, run: (action: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const run = (action: () => Promise<unknown>) => {
    if (busy) return;
    setBusy(true);
    action()
      .catch(toastError)
      .finally(() => setBusy(false));
  };
  return [busy, run];
}
