import { signal } from '@preact/signals';
import type { Ack, Reject, Turn } from '../protocol';
import type { GameLink } from './link';
import { type GameId, movesIn, readUnsent, writeUnsent } from './unsent';

/** The most messages on the wire at once, so that a long time offline doesn't come back as a flood. */
const MAX_IN_FLIGHT = 24;
const RETRY_MS = 600;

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
  private closed = false;

  constructor(
    private readonly link: Pick<GameLink, 'send' | 'reconnect'>,
    readonly game: GameId,
  ) {}

  /** Adopts the history of a welcome. Our own later turns are kept and sent again if they continue that history. */
  resume(history: readonly Turn[]): void {
    const unsent = this.turns.length === 0 ? readUnsent(this.game) : undefined;
    const usable = unsent && unsent.after <= history.length;
    const ours = usable ? [...history.slice(0, unsent.after), ...unsent.turns] : this.turns;
    const agree = history.every((turn, i) => sameMoves(turn, ours[i]));
    this.turns = [...history, ...(agree ? ours.slice(history.length) : [])];
    this.acked = this.sent = history.length;
    this.inFlight = 0;
    this.closed = false;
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
    if (first && reject.code === 'not-racing') this.close();
    const dropped = first && !this.closed && reject.code !== 'rate-limited' && reject.code !== 'out-of-order';
    if (dropped) this.turns.length = Math.min(this.turns.length, reject.seq - 1);
    this.handleReply();
    return dropped;
  }

  /** Stops sending, once the player's race is over. The turns that came too late stay stored, to carry on from. */
  close(): void {
    clearTimeout(this.retryTimer);
    this.closed = true;
    this.unsaved.value = 0;
  }

  /** Forgets the unsent turns too, because the deal that they were for has been lost. */
  discard(): void {
    this.close();
    writeUnsent(this.game, undefined);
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
    if (this.closed) return;
    while (!this.refusal && this.inFlight < MAX_IN_FLIGHT) {
      const moves = this.turns[this.sent]?.moves;
      if (!moves || !this.link.send({ type: 'move', seq: this.sent + 1, moves, race: this.game.race })) break;
      this.sent++;
      this.inFlight++;
    }
    const turns = this.turns.slice(this.acked);
    // A local game has no watch code, and its link stores each turn as it is sent.
    if (this.game.watchCode) {
      writeUnsent(this.game, turns.length > 0 ? { after: this.acked, turns, moves: movesIn(this.turns) } : undefined);
    }
    this.unsaved.value = turns.length;
  }
}
