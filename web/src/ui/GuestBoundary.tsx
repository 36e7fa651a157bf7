import type { ComponentChildren } from 'preact';
import { Fragment } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { firstGuests, guest, guestChanges } from '../net/guest';
import { address } from './navigate';
import { NoticePage } from './Shell';

interface Props {
  /** Such a page asks first, as opening it would put the new guest into the other's game. */
  takesSeat: boolean;
  /** A solo game began without a guest, and goes on untouched when a newcomer becomes one. */
  solo: boolean;
  children: ComponentChildren;
}

/** Opens a page anew when the browser becomes another guest, so that nothing of the last one's stays on it. */
export function GuestBoundary({ takesSeat, solo, children }: Props) {
  const changes = guestChanges.value - (solo ? firstGuests.value : 0);
  const [agreed, agree] = useState<{ at: URL; changes: number }>();
  const opened = useRef({ at: address.value, changes });
  if (opened.current.at !== address.value) opened.current = { at: address.value, changes };
  const accepted = agreed?.at === address.value ? agreed : opened.current;
  if (!takesSeat || changes === accepted.changes) return <Fragment key={changes}>{children}</Fragment>;
  const name = guest.value?.name ?? 'someone else';
  return (
    <NoticePage
      title="This browser has changed player"
      text={`Since this page was opened, the browser has become ${name} in another tab.`}
    >
      <button type="button" class="button primary" onClick={() => agree({ at: address.value, changes })}>
        Play here as <bdi>{name}</bdi>
      </button>
    </NoticePage>
  );
}
