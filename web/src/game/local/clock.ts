const TICK_MS = 1000;
/** A longer gap between two ticks means that the device slept, or that the page was frozen, without saying so. */
const LONGEST_GAP_MS = 5000;

/** A stopwatch that leaves out the time for which the device was asleep. At its limit it stands still. */
export class PlayClock {
  private timer: ReturnType<typeof setInterval> | undefined;
  private readAt = 0;

  constructor(
    private playedMs: number,
    /** Called each second while the clock runs. It must read the clock, or the time is taken for sleep. */
    private readonly tick: () => void,
    private readonly limitMs = Infinity,
  ) {}

  read(): number {
    const now = performance.now();
    const gap = now - this.readAt;
    if (this.timer !== undefined && gap <= LONGEST_GAP_MS) this.playedMs += gap;
    this.readAt = now;
    return Math.min(Math.round(this.playedMs), this.limitMs);
  }

  run(running: boolean): void {
    this.read();
    clearInterval(this.timer);
    this.timer = running ? setInterval(this.tick, TICK_MS) : undefined;
  }
}
