import { effect, type Signal, signal } from '@preact/signals';

/** A signal that outlives the page, where the browser allows storage. */
export function stored<T extends string | boolean>(key: string, initial: T): Signal<T> {
  const name = `fortyrace.${key}`;
  const value = signal(initial);
  try {
    const saved: unknown = JSON.parse(localStorage.getItem(name) ?? 'null');
    if (typeof saved === typeof initial) value.value = saved as T;
  } catch {
    // The default stands.
  }
  effect(() => {
    const text = JSON.stringify(value.value);
    try {
      localStorage.setItem(name, text);
    } catch {
      // The choice lasts as long as the page.
    }
  });
  return value;
}
