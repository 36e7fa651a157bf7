// The compiler allows ES2022, which the oldest supported browsers have in full. This is what the app uses beyond it.

declare global {
  // All of those browsers have this part of ES2023, though not its toSorted or toReversed.
  interface ReadonlyArray<T> {
    findLast(test: (item: T) => unknown): T | undefined;
  }
  interface Array<T> {
    findLast(test: (item: T) => unknown): T | undefined;
  }
}

// Safari has this from 16.
AbortSignal.timeout ??= (ms) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new DOMException('The time ran out.', 'TimeoutError')), ms);
  return controller.signal;
};

export {};
