import type { ComponentChildren } from 'preact';
import { Fragment } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { guest, guestChanges } from '../net/guest';
import { address } from './navigate';
import { NoticePage } from './Shell';

/**
 * Opens a page anew when the browser becomes another guest, so that nothing of the last one's stays on it. A page that
 * `takesSeat` asks first, as opening it would put the new guest into the other's game.
 */
export function GuestBoundary({ takesSeat, children }: { takesSeat: boolean; children: ComponentChildren }) {
  const changes = guestChanges.value;
  const [agreed, agree] = useState(0);
  const opened = useRef({ at: address.value, changes });
  if (opened.current.at !== address.value) opened.current = { at: address.value, changes };
  if (!takesSeat || changes === Math.max(agreed, opened.current.changes)) {
    return <Fragment key={changes}>{children}</Fragment>;
  }
  const name = guest.value?.name ?? 'someone else';
  return (
    <NoticePage
      title="This browser has changed player"
      text={`Since this page was opened, the browser has become ${name} in another tab.`}
    >
      <button type="button" class="button primary" onClick={() => agree(changes)}>
        Play here as <bdi>{name}</bdi>
      </button>
    </NoticePage>
  );
}
