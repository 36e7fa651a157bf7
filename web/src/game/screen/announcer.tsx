import { signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { toast } from '../../ui/toast';

const lines = signal<{ id: number; text: string }[]>([]);
let count = 0;
/** The id of the last line that was rendered. Only lines well before it are dropped, so that none goes unread. */
let shown = 0;

/** Has a screen reader say a line, after those before it. */
export function announce(text: string): void {
  if (text) lines.value = [...lines.peek().filter(({ id }) => id > shown - 7), { id: ++count, text }];
}

/** Says why something can't be done. The words go with the next move, if they haven't by then. */
export function refuse(reason: string): void {
  toast(reason, { passing: true });
}

function clear(): void {
  lines.value = [];
}

/** The log of one screen, which goes with it. */
export function Announcements() {
  useLayoutEffect(() => clear, []);
  shown = count;
  return (
    <div class="visually-hidden" role="log" aria-live="polite" aria-label="Moves">
      {lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
