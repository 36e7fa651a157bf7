import { useLayoutEffect, useRef } from 'preact/hooks';
import { keyOf } from '../../board/keys';
import { Dialog } from '../../ui/Dialog';
import { clockTime } from '../../ui/format';
import { limitOf } from '../local/game';
import type { LocalLink } from '../local/link';

/** Stands over a paused game. Being modal, it keeps every key and press from the table. */
export function Pause({ link }: { link: LocalLink }) {
  const button = useRef<HTMLButtonElement>(null);
  const limit = limitOf(link.game);
  const resume = () => link.change({ paused: false });
  useLayoutEffect(() => {
    button.current?.focus();
    const listener = (event: KeyboardEvent) => {
      const held = event.repeat || event.ctrlKey || event.metaKey || event.altKey;
      if (keyOf(event) !== 'p' || held) return;
      // Otherwise the table, which is back by the time the key reaches it, would pause again.
      event.stopPropagation();
      resume();
    };
    addEventListener('keydown', listener, true);
    return () => removeEventListener('keydown', listener, true);
  }, [link]);
  return (
    <Dialog title="Paused" onClose={resume}>
      <p>
        {limit
          ? `You have ${clockTime(limit - link.now() + 999)} left.`
          : `The clock stands at ${clockTime(link.now())}.`}
      </p>
      <div class="actions">
        <a class="button" href="/">
          Home page
        </a>
        <button ref={button} type="button" class="button primary" onClick={resume}>
          Resume
        </button>
      </div>
    </Dialog>
  );
}
