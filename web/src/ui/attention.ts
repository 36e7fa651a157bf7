import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

const CALLING_ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><circle cx="32" cy="32" r="32" fill="#d92d20"/>' +
    '<path d="M32 14v22m0 14v.1" stroke="#fff" stroke-width="10" stroke-linecap="round"/></svg>',
)}`;

/**
 * Calls a player who is in another tab, each time that there is a new `reason`: it rings, and changes the tab's icon.
 * It returns true until they are back, so that the title can call too. Nothing blinks, since a hidden tab's timers may
 * run only once a minute.
 */
export function useAttention(reason: string | undefined, ring: () => void): boolean {
  const [calling, setCalling] = useState(false);
  useLayoutEffect(() => {
    if (!reason || !document.hidden) return;
    setCalling(true);
    ring();
  }, [reason]);
  useEffect(() => {
    const answer = () => document.hidden || setCalling(false);
    document.addEventListener('visibilitychange', answer);
    return () => document.removeEventListener('visibilitychange', answer);
  }, []);
  useLayoutEffect(() => {
    const icon = document.querySelector<HTMLLinkElement>('link[rel="icon"]');
    if (!calling || !icon) return;
    const usual = icon.getAttribute('href') ?? '';
    icon.href = CALLING_ICON;
    return () => icon.setAttribute('href', usual);
  }, [calling]);
  return calling;
}
