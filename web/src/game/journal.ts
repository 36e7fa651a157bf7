import { signal } from '@preact/signals';
import type { Ack, Reject, Turn } from '../protocol';
import { readStored, writeStored } from '../ui/storage';
import type { GameLink } from './link';

/** The most messages on the wire at once, so that a long time offline doesn't come back as a flood. */
const MAX_IN_FLIGHT = 24;
const RETRY_MS = 600;

/** The turns that the server had not acknowledged when the page was left. */
interface Unsent {
  readonly race: number;
  readonly after: number;
  readonly turns: Turn[];
}

const sameMoves = (a: Turn, b: Turn | undefined) => a.moves.join() === b?.moves.join();

/** One race's move messages, and the work of getting each to the server once and in order. */
export class Journal {
  /** Turn i has seq i + 1. */
  turns: Turn[] = [];
  /** How many turns the server has yet to acknowledge. */
  readonly unsaved = signal(0);

  private acked = 0;
  private sent = 0;
  private inFlight = 0;
  /** The first rejection among the messages in flight. Nothing more is sent until all of them have been answered. */
  private refusal: Reject | undefined;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly key: string;

  constructor(
    private readonly link: Pick<GameLink, 'code' | 'send' | 'reconnect'>,
    readonly race: number,
  ) {
    this.key = `unsent.${link.code.toUpperCase()}`;
  }

  /** Adopts the history of a welcome. Our own later turns are kept and sent again if they continue that history. */
  resume(history: readonly Turn[]): void {
    const unsent = this.turns.length === 0 ? readStored<Unsent>(this.key) : undefined;
    const usable = unsent?.race === this.race && unsent.after <= history.length;
    const ours = usable ? [...history.slice(0, unsent.after), ...unsent.turns] : this.turns;
    const agree = history.every((turn, i) => sameMoves(turn, ours[i]));
    this.turns = [...history, ...(agree ? ours.slice(history.length) : [])];
    this.acked = this.sent = history.length;
    this.inFlight = 0;
    this.refusal = undefined;
    clearTimeout(this.retryTimer);
    this.flush();
  }

  add(turn: Turn): void {
    this.turns.push(turn);
    this.flush();
  }

  handleAck({ seq, drawn = [] }: Ack): void {
    const turn = this.turns[seq - 1];
    if (turn) turn.drawn = drawn;
    this.acked = Math.max(this.acked, seq);
    this.handleReply();
  }

  /** Returns whether turns were dropped, so that the game must be rolled back. */
  handleReject(reject: Reject): boolean {
    const first = !this.refusal;
    this.refusal ??= reject;
    const dropped = first && reject.code !== 'rate-limited' && reject.code !== 'out-of-order';
    if (dropped) this.turns.length = Math.min(this.turns.length, reject.seq - 1);
    this.handleReply();
    return dropped;
  }

  /** Forgets the unsent turns, once the race is over and they can no longer count. */
  close(): void {
    clearTimeout(this.retryTimer);
    writeStored(this.key, undefined);
    this.unsaved.value = 0;
  }

  private handleReply(): void {
    this.inFlight--;
    const { refusal } = this;
    if (refusal && this.inFlight === 0) {
      const resend = () => {
        this.refusal = undefined;
        this.sent = this.acked;
        this.flush();
      };
      if (refusal.code === 'out-of-order') this.link.reconnect();
      else if (refusal.code === 'rate-limited') this.retryTimer = setTimeout(resend, RETRY_MS);
      else resend();
    }
    this.flush();
  }

  private flush(): void {
    while (!this.refusal && this.inFlight < MAX_IN_FLIGHT) {
      const moves = this.turns[this.sent]?.moves;
      if (!moves || !this.link.send({ type: 'move', seq: this.sent + 1, moves, race: this.race })) break;
      this.sent++;
      this.inFlight++;
    }
    const turns = this.turns.slice(this.acked);
    writeStored(
      this.key,
      turns.length > 0 ? ({ race: this.race, after: this.acked, turns } satisfies Unsent) : undefined,
    );
    this.unsaved.value = turns.length;
  }
}
