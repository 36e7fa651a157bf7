import { batch, signal } from '@preact/signals';
import type { Status } from '../../net/connection';
import { type Code, type Event, type Room, type Rules, Version, type Welcome } from '../../protocol';
import { sameLayout, sameRules } from '../../rules/compare';
import { judge } from '../../rules/judge';
import { asMoves } from '../../rules/move';
import type { GameCommand, GameLink } from '../link';
import { PlayClock } from './clock';
import {
  afterTurn,
  goalOf,
  type LocalGame,
  limitOf,
  MAX_MOVES,
  movesLeft,
  movesOf,
  type Progress,
  progressOf,
  roomOf,
  startOf,
  type TimedTurn,
  YOU,
} from './game';
import { abandonGame, finishGame, holderOf, makeRoom, readGame, takeGame, writeGame } from './store';

/** The most time that the clock loses if another window takes the game over, or the browser dies. */
const STORE_CLOCK_MS = 5000;

/**
 * A solo game that the browser deals, judges, times and keeps, as the server does for a room with one seat. The newest
 * link to a game holds it, and any other is 'replaced' until it reconnects.
 */
export class LocalLink implements GameLink {
  readonly code: string;
  readonly room = signal<Room | undefined>(undefined);
  readonly you = signal(YOU);
  readonly status = signal<Status>('online');
  readonly welcome = signal<Welcome | undefined>(undefined);
  readonly paused = signal(false);
  /** False while the browser's storage is blocked or full, so that the game would not outlast the page. */
  readonly kept = signal(true);

  private readonly listeners = new Set<(event: Event) => void>();
  private readonly lifetime = new AbortController();
  private clock = new PlayClock(0, () => {});
  private current: Progress;
  /** The game's holder as it was stored when this link took the game. */
  private holder: string | undefined;

  constructor(private stored: LocalGame) {
    this.code = stored.id;
    this.current = progressOf(stored);
    this.take();
    makeRoom();
    const { signal } = this.lifetime;
    // A tab that was asleep may have missed the storage events.
    for (const type of ['pageshow', 'pagehide', 'blur']) addEventListener(type, () => this.change({}), { signal });
    document.addEventListener('visibilitychange', () => this.change({}), { signal });
    addEventListener('storage', ({ key }) => key?.endsWith(this.code) && this.holds(), { signal });
  }

  get game(): LocalGame {
    return this.stored;
  }

  get progress(): Progress {
    return this.current;
  }

  send(command: GameCommand): boolean {
    if (!this.holds()) return false;
    if (command.type === 'move') this.move(command.seq, command.moves);
    else if (command.type === 'resign') this.finish(this.current.moves > 0);
    else if (command.rules) this.configure(command.rules);
    return true;
  }

  on(listener: (event: Event) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  reconnect(): void {
    this.change({});
    this.emit(() => {
      this.stored = readGame(this.code) ?? this.stored;
      this.current = progressOf(this.stored);
      return { ...this.take(), type: 'welcome' };
    });
  }

  now(): number {
    return this.clock.read();
  }

  /** Stores a change together with the clock, unless the game is over or another tab has it. */
  change(change: Partial<LocalGame>): void {
    if (this.holds()) this.store(change);
  }

  /** Ends the game because the player has left it for another, unless it is being played in another tab. */
  abandon(): void {
    if (this.holds()) this.stored = abandonGame({ ...this.stored, playedMs: this.now() });
    this.close();
  }

  close(): void {
    this.change({});
    this.lifetime.abort();
    this.clock.run(false);
  }

  private take(): Welcome {
    const { endedAt, playedMs, turns } = this.stored;
    this.clock.run(false);
    this.clock = new PlayClock(playedMs, () => this.tick(), limitOf(this.stored));
    this.status.value = 'online';
    if (!endedAt) {
      this.holder = takeGame(this.code);
      this.store({});
    }
    const room = this.showRoom();
    const history = turns.map(([, ...moves]) => ({ moves, drawn: [] }));
    const { board: dealt, headStart } = startOf(this.stored);
    this.welcome.value = { protocol: Version, you: YOU, room, now: playedMs, build: '', dealt, history, headStart };
    return this.welcome.value;
  }

  /** Whether this link may change the game. It gives way if another tab has taken the game or ended it. */
  private holds(): boolean {
    if (this.stored.endedAt || this.lifetime.signal.aborted) return false;
    const holder = holderOf(this.code);
    // With no holder, the game has ended, or else storage is blocked or has been cleared.
    const ended = holder ? undefined : readGame(this.code);
    if (ended?.endedAt) {
      this.stored = ended;
      this.reconnect();
    } else if (holder && holder !== this.holder) this.status.value = 'replaced';
    const holds = !ended?.endedAt && this.status.peek() === 'online';
    if (!holds) {
      this.clock.run(false);
      this.paused.value = false;
    }
    return holds;
  }

  private store(change: Partial<LocalGame>): void {
    const { paused = false } = { ...this.stored, ...change };
    this.clock.run(!paused && !document.hidden);
    this.stored = { ...this.stored, ...change, playedMs: this.now() };
    this.kept.value = writeGame(this.stored);
    this.paused.value = paused;
  }

  private move(seq: number, written: readonly string[]): void {
    const { rules, turns } = this.stored;
    const reject = (code: Code, message: string) =>
      this.emit(() => ({ type: 'reject', seq, next: turns.length + 1, code, message }));
    const moves = asMoves(written);
    const verdict = judge(rules, this.current.game, moves);
    if (seq !== turns.length + 1) reject('out-of-order', '');
    else if (this.now() === limitOf(this.stored)) reject('wrong-phase', 'Time ran out.');
    else if ('refusal' in verdict) reject('illegal-move', verdict.refusal);
    else if (moves.length > movesLeft(this.stored, this.current)) {
      reject('too-large', `A game can have at most ${MAX_MOVES} moves, undone ones included.`);
    } else {
      const turn: TimedTurn = [this.now(), ...moves];
      this.current = afterTurn(this.current, turn);
      this.store({ turns: [...turns, turn] });
      this.emit(() => ({ type: 'ack', seq }));
      if (this.current.game.best === goalOf(this.stored)) this.finish(true);
    }
  }

  private configure(rules: Rules): void {
    if (sameRules(rules, this.stored.rules)) return;
    const verdict = sameLayout(rules, this.stored.rules)
      ? judge(rules, startOf({ rules, seed: this.stored.seed }).game, movesOf(this.stored))
      : { refusal: 'Decks and layout change with the next deal.' };
    if ('refusal' in verdict) this.emit(() => ({ type: 'error', code: 'illegal-move', message: verdict.refusal }));
    else {
      // The win that was found for the deal was under the old rules.
      this.store({ rules, proven: undefined, difficulty: undefined, plan: undefined });
      this.emit(() => ({ type: 'room', room: this.showRoom() }));
    }
  }

  private tick(): void {
    const now = this.now();
    if (now === limitOf(this.stored)) {
      if (this.holds()) this.finish(!!this.stored.begun);
    } else if (now - this.stored.playedMs >= STORE_CLOCK_MS) this.change({});
  }

  private finish(counts: boolean): void {
    this.clock.run(false);
    this.stored = finishGame({ ...this.stored, playedMs: this.now() }, counts);
    this.emit(() => ({ type: 'room', room: this.showRoom() }));
  }

  private showRoom(): Room {
    this.room.value = roomOf(this.stored, this.current);
    return this.room.value;
  }

  /** Makes an event and tells the listeners, once the caller has returned. */
  private emit(make: () => Event): void {
    queueMicrotask(() =>
      batch(() => {
        if (this.lifetime.signal.aborted) return;
        const event = make();
        for (const listener of [...this.listeners]) listener(event);
      }),
    );
  }
}
