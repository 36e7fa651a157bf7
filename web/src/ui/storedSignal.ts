import { effect, type Signal, signal } from '@preact/signals';
import { readStored, writeStored } from '../net/storage';

/** A signal that outlives the page, where the browser allows storage. */
export function storedSignal<T extends string | boolean>(key: string, initial: T): Signal<T> {
  const saved = readStored<unknown>(key);
  const value = signal(typeof saved === typeof initial ? (saved as T) : initial);
  effect(() => void writeStored(key, value.value));
  return value;
}
