import { options } from 'preact';

/** A hidden page paints no frames, so tasks run after this long in any case. */
const LONGEST_WAIT_MS = 100;

const tasks = new Set<() => void>();

/** Runs a task once the next frame is on its way to the screen. One that is already waiting runs only once. */
export function afterPaint(task: () => void): void {
  if (tasks.size === 0) {
    const run = () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      const due = [...tasks];
      tasks.clear();
      for (const each of due) each();
    };
    let timer = setTimeout(run, LONGEST_WAIT_MS);
    const frame = requestAnimationFrame(() => {
      clearTimeout(timer);
      timer = setTimeout(run);
    });
  }
  tasks.add(task);
}

/** Defers Preact's rendering until the next frame is painted, so that it doesn't delay a card's first movement. */
export function renderAfterPaint(): void {
  options.debounceRendering = afterPaint;
  afterPaint(() => {
    delete options.debounceRendering;
  });
}
