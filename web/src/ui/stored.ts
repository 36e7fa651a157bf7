import { effect, type Signal, signal } from '@preact/signals';
import { keep, recall } from './storage';

/** A signal that outlives the page, where the browser allows storage. */
export function stored<T extends string | boolean>(key: string, initial: T): Signal<T> {
  const saved = recall<unknown>(key);
  const value = signal(typeof saved === typeof initial ? (saved as T) : initial);
  effect(() => keep(key, value.value));
  return value;
}
