import { signal } from '@preact/signals';
import './toast.css';

const shown = signal<{ text: string; passing: boolean }[]>([]);

/** Shows a line for a few seconds, and reads it out. One that is `passing` goes sooner, at `dropPassingToasts`. */
export function toast(text: string, { passing = false } = {}): void {
  const entry = { text, passing };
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

export function dropPassingToasts(): void {
  if (shown.peek().some(({ passing }) => passing)) shown.value = shown.peek().filter(({ passing }) => !passing);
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
