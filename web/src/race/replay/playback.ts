import { useEffect, useState } from 'preact/hooks';

/** How many of the ascending moments have come by `at`. */
export function countPassed(moments: readonly number[], at: number): number {
  const next = moments.findIndex((moment) => moment > at);
  return next < 0 ? moments.length : next;
}

export interface Playback {
  at: number;
  length: number;
  playing: boolean;
  speed: number;
  /** Jumps to a moment, and pauses there. */
  seek: (at: number) => void;
  toggle: () => void;
  setSpeed: (speed: number) => void;
}

/** A clock that runs from `start` to `length` milliseconds, and can be paused, scrubbed and sped up. */
export function usePlayback(length: number, { start = 0, autoplay = false, startSpeed = 1 } = {}): Playback {
  const [position, setPosition] = useState(start);
  const [wanted, setWanted] = useState(autoplay);
  const [speed, setSpeed] = useState(startSpeed);
  const at = Math.min(position, length);
  const playing = wanted && at < length;
  useEffect(() => {
    if (!playing) return;
    let last = performance.now();
    const timer = setInterval(() => {
      const step = (performance.now() - last) * speed;
      last = performance.now();
      setPosition((before) => before + step);
    }, 50);
    return () => clearInterval(timer);
  }, [playing, speed]);
  const seek = (to: number) => {
    setWanted(false);
    setPosition(to);
  };
  const toggle = () => {
    if (at >= length) setPosition(0);
    setWanted(!playing);
  };
  return { at, length, playing, speed, seek, toggle, setSpeed };
}
