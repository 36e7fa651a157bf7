import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useWakeLock } from '../../ui/useWakeLock';
import './stage.css';

const idleMs = 2500;

interface Props {
  /** What lies under the stage, at the site's ordinary size. */
  controls?: ComponentChildren;
  children: ComponentChildren;
}

/** The whole window, kept awake. The pointer and the button for full screen show only while the pointer moves. */
export function Stage({ controls, children }: Props) {
  useWakeLock(true);
  const [pointing, setPointing] = useState(false);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const lifetime = new AbortController();
    const point = () => {
      setPointing(true);
      clearTimeout(timer);
      timer = setTimeout(() => setPointing(false), idleMs);
    };
    for (const type of ['pointermove', 'pointerdown']) addEventListener(type, point, { signal: lifetime.signal });
    return () => {
      lifetime.abort();
      clearTimeout(timer);
    };
  }, []);
  return (
    <main class="stage" data-pointing={pointing} data-controls={!!controls}>
      <div class="stage-scene">{children}</div>
      {controls}
      {document.fullscreenEnabled && (
        <button type="button" class="button small stage-full" onClick={toggleFullScreen}>
          Full screen
        </button>
      )}
    </main>
  );
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // A browser that refuses leaves the page as it was, which needs no message.
  change.catch(() => {});
}
