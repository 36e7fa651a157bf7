import { signal } from '@preact/signals';
import './toast.css';

const shown = signal<{ text: string }[]>([]);

/** Shows a line for a few seconds, and reads it out. */
export function toast(text: string): void {
  const entry = { text };
  shown.value = [
    ...shown
      .peek()
      .filter((other) => other.text !== text)
      .slice(-1),
    entry,
  ];
  setTimeout(
    () => {
      shown.value = shown.value.filter((other) => other !== entry);
    },
    2500 + 45 * text.length,
  );
}

/** The words of a failure, for a player to read. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toastError(error: unknown): void {
  toast(messageOf(error));
}

export function Toasts() {
  return (
    <div class="toasts" role="status">
      {shown.value.map(({ text }) => (
        <p key={text}>{text}</p>
      ))}
    </div>
  );
}
