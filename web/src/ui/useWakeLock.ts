import { useEffect } from 'preact/hooks';

/** Keeps the screen on while it is wanted, where the browser allows that. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !('wakeLock' in navigator)) return;
    let held: Promise<WakeLockSentinel | undefined> | undefined;
    // The browser lets go of the lock whenever the page is hidden.
    const hold = () => {
      if (!document.hidden) held = navigator.wakeLock.request('screen').catch(() => undefined);
    };
    hold();
    document.addEventListener('visibilitychange', hold);
    return () => {
      document.removeEventListener('visibilitychange', hold);
      void held?.then((lock) => lock?.release());
    };
  }, [wanted]);
}
