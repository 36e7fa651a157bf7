import { batch, signal } from '@preact/signals';
import {
  CloseLeft,
  CloseRefused,
  CloseReplaced,
  type Command,
  type Count,
  type Event,
  type Room,
  type Welcome,
} from '../protocol';
import { reconnectDelay } from './backoff';
import { callOnce, Refusal } from './http';

export type Role = 'player' | 'spectator';
export type Status = 'connecting' | 'online' | 'reconnecting' | 'replaced' | 'left' | 'refused';

const pingEveryMs = 15_000;
const replyTimeoutMs = 8_000;

/** A socket to one room that reconnects by itself, and the latest state of that room. */
export class RoomConnection {
  /** The room, including progress and the spectator count. It is updated before the listeners get an event. */
  readonly room = signal<Room | undefined>(undefined);
  readonly you = signal('');
  readonly status = signal<Status>('connecting');
  /** The latest welcome. */
  readonly welcome = signal<Welcome | undefined>(undefined);
  /** Why the status is 'refused'. */
  readonly refusal = signal<Refusal | undefined>(undefined);

  private readonly listeners = new Set<(event: Event) => void>();
  private readonly lifetime = new AbortController();
  private readonly heartbeat = setInterval(() => this.ping(), pingEveryMs);
  private socket?: WebSocket;
  /** Without a socket, this times the next attempt to connect. With one, it is the timeout for the server's answer. */
  private timer?: ReturnType<typeof setTimeout>;
  /** The probe under way. The answer to any other is ignored. */
  private probing?: Promise<unknown>;
  private failures = 0;
  private clockOffset = 0;
  private pingedAt = 0;
  private lastError?: Refusal;

  constructor(
    readonly code: string,
    readonly role: Role = 'player',
  ) {
    // A phone can wake with a dead socket that is still marked open.
    const wake = () => {
      if (document.hidden) return;
      if (!this.socket && this.status.value === 'reconnecting') void this.probe();
      else this.ping();
    };
    const { signal } = this.lifetime;
    document.addEventListener('visibilitychange', wake, { signal });
    addEventListener('pageshow', wake, { signal });
    addEventListener('online', wake, { signal });
    addEventListener('offline', () => this.socket && !navigator.onLine && this.retry(), { signal });
    this.open();
  }

  /** Reports whether the command was sent. Nothing is queued while offline. */
  send(command: Command): boolean {
    if (this.status.peek() !== 'online' || this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(command));
    return true;
  }

  /** Calls the listener with every later event, until the returned function is called. */
  on(listener: (event: Event) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** The server's clock, in Unix milliseconds. */
  now(): number {
    return Date.now() + this.clockOffset;
  }

  /** Opens a new socket now, which takes the seat back from any other tab. */
  reconnect(): void {
    this.status.value = this.room.peek() ? 'reconnecting' : 'connecting';
    this.open();
  }

  close(): void {
    this.lifetime.abort();
    clearInterval(this.heartbeat);
    this.closeSocket();
  }

  private get path(): string {
    return `/ws/${encodeURIComponent(this.code)}${this.role === 'spectator' ? '?role=spectator' : ''}`;
  }

  private open(): void {
    this.closeSocket();
    if (this.lifetime.signal.aborted) return;
    const socket = new WebSocket(location.origin.replace(/^http/, 'ws') + this.path);
    this.socket = socket;
    this.timer = setTimeout(() => this.retry(), 2 * replyTimeoutMs);
    socket.onmessage = ({ data }: MessageEvent<string>) => this.receive(JSON.parse(data) as Event);
    socket.onclose = ({ code }) => this.handleClose(code);
  }

  private closeSocket(): void {
    clearTimeout(this.timer);
    this.timer = this.probing = undefined;
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  /** Schedules the next attempt, after a socket has ended or a probe has been refused. */
  private retry(refusal?: Refusal): void {
    const wasOnline = this.status.value === 'online';
    const neverIn = this.status.value === 'connecting';
    this.closeSocket();
    this.status.value = 'reconnecting';
    const unanswered = refusal !== undefined && refusal.retryAfterMs === undefined;
    const delay = reconnectDelay(this.failures++, { eager: unanswered, retryAfterMs: refusal?.retryAfterMs });
    this.timer = setTimeout(() => (wasOnline ? this.open() : void this.probe()), neverIn ? 0 : delay);
  }

  private handleClose(code: number): void {
    this.closeSocket();
    if (code === CloseReplaced) this.status.value = 'replaced';
    else if (code === CloseLeft) this.status.value = 'left';
    else if (code === CloseRefused) this.refuse(this.lastError ?? new Refusal('forbidden', 'The room refused you.'));
    else this.retry();
  }

  /**
   * Asks with a plain request whether a socket would be let in, and opens one only then. A browser hides why a handshake
   * failed, and after each one that does, Firefox holds the next back for longer, up to a minute.
   */
  private async probe(): Promise<void> {
    this.closeSocket();
    const probing = callOnce('GET', this.path, undefined, replyTimeoutMs).catch((refusal: unknown) => refusal);
    this.probing = probing;
    const answer = await probing;
    if (this.probing !== probing) return;
    if (!(answer instanceof Refusal) || answer.status === 426) return this.open();
    const transient = answer.code === 'unavailable' || answer.status >= 500 || answer.status === 429;
    if (transient && answer.code !== 'room-damaged') this.retry(answer);
    else this.refuse(answer);
  }

  private refuse(refusal: Refusal): void {
    this.closeSocket();
    batch(() => {
      this.refusal.value = refusal;
      this.status.value = 'refused';
    });
  }

  private ping(): void {
    if (this.timer !== undefined || !this.send({ type: 'ping' })) return;
    this.pingedAt = Date.now();
    this.timer = setTimeout(() => this.retry(), replyTimeoutMs);
  }

  private receive(event: Event): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    batch(() => {
      this.apply(event);
      for (const listener of [...this.listeners]) listener(event);
    });
  }

  private apply(event: Event): void {
    const room = this.room.value;
    switch (event.type) {
      case 'welcome':
        this.failures = 0;
        this.clockOffset = event.now - Date.now();
        this.you.value = event.you;
        this.room.value = event.room;
        this.welcome.value = event;
        this.status.value = 'online';
        break;
      case 'room':
        this.room.value = event.room;
        break;
      case 'ack':
      case 'progress':
        if (room && event.players?.length) this.room.value = withCounts(room, event.players);
        break;
      case 'audience':
        if (room) this.room.value = { ...room, spectators: event.spectators };
        break;
      case 'pong':
        if (Date.now() - this.pingedAt < 1000) this.clockOffset = event.now - (this.pingedAt + Date.now()) / 2;
        break;
      case 'error':
        this.lastError = new Refusal(event.code, event.message);
        break;
    }
  }
}

function withCounts(room: Room, counts: Count[]): Room {
  const byId = new Map(counts.map((count) => [count.id, count]));
  return { ...room, players: room.players.map((player) => ({ ...player, ...byId.get(player.id) })) };
}
