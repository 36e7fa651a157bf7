import { batch, computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Ack, Board, Event, HeadStart, Room, Rules, Turn } from '../protocol';
import { type Autoplay, automaticMove, finishingMoves, movesHome } from '../rules/autoplay';
import { deal } from '../rules/deal';
import { advance, type Game, newGame, reveal } from '../rules/game';
import { asMoves, goesHome, type Move } from '../rules/move';
import { fromBoard, home, stockMove } from '../rules/position';
import type { Preferences } from '../ui/preferences';
import { Journal } from './journal';
import type { GameLink } from './link';
import { gameId } from './unsent';

/** Long enough for the last cards to fly home and the celebration to open. */
const CELEBRATION_MS = 4500;
/** What one message may hold on every server. The longest run fits, so it stays one step to undo and redo. */
const MOVES_PER_MESSAGE = 64;

/** Something that happened at the table, which the screen turns into sounds and announcements. */
export type SeatEvent =
  | { kind: 'played' | 'automatic' | 'redone' | 'undone'; moves: readonly Move[]; before: Game; after: Game }
  | { kind: 'revealed'; name: string }
  | { kind: 'refused'; message: string };

/**
 * The player's game. A move shows at once, goes down the link through the journal, and is rolled back if it is
 * rejected.
 */
export class Seat {
  readonly game = signal<Game | undefined>(undefined);
  /** How many clicks on the stock are waiting, because the face of the card drawn last has not arrived. */
  readonly queuedDraws = signal(0);
  /** True for a few seconds after the player reaches the goal, during which pages keep the table in sight. */
  readonly celebrating = signal(false);
  readonly resigning = signal(false);
  /** What the player knows from the moves that the game began with, if it had any. */
  readonly headStart = signal<HeadStart | undefined>(undefined);
  readonly journal = signal<Journal | undefined>(undefined);
  readonly me = computed(() => this.link.room.value?.players.find(({ id }) => id === this.link.you.value));
  /** The room's rules, as the same object until they really change. */
  readonly rules: ReadonlySignal<Rules | null> = computed(() => JSON.parse(this.rulesText.value) as Rules | null);
  /** Whether the player may move now. */
  readonly playing = computed(() => {
    const [room, game] = [this.link.room.value, this.game.value];
    const open = room?.phase === 'racing' && !this.me.value?.outcome && !this.resigning.value;
    return open && this.link.status.value !== 'replaced' && game !== undefined && game.best < room.goal;
  });

  private readonly listeners = new Set<(event: SeatEvent) => void>();
  private readonly rulesText = computed(() => JSON.stringify(this.link.room.value?.rules ?? null));
  private dealt: Board | undefined;
  /** The ids of drawn cards whose faces are unknown, by the seq of the ack that will bring each face. */
  private readonly awaitingFace = new Map<number, number>();
  /** Set by Undo and Redo, because autoplay would at once play on from the position that the player went back to. */
  private autoplayPaused = false;

  constructor(
    readonly link: GameLink,
    private readonly preferredAutoplay: () => Preferences['autoplay'],
  ) {
    link.on((event) => this.handle(event));
    const welcome = link.welcome.peek();
    if (welcome) this.handle({ ...welcome, type: 'welcome' });
  }

  on(listener: (event: SeatEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private emit(event: SeatEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  private handle(event: Event): void {
    const room = this.link.room.peek();
    if (!room) return;
    // A store that lost writes can put a race back to before its deal.
    const undealt = room.phase === 'lobby' || room.phase === 'countdown';
    if (this.journal.peek() && (undealt || this.journal.peek()?.game.race !== room.race)) this.clear(room);
    const journal = this.journal.peek();
    if (event.type === 'deal' && !journal) this.resume(room, event.board, [], event.headStart);
    else if (event.type === 'welcome' && event.dealt)
      this.resume(room, event.dealt, event.history ?? [], event.headStart);
    else if (event.type === 'ack') this.handleAck(event);
    else if (event.type === 'reject' && journal?.handleReject(event)) {
      this.queuedDraws.value = 0;
      this.rebuild(room);
      // The server's own words for a gap are about the numbers of messages.
      const message = event.code === 'out-of-order' ? 'The server has a different copy of this game.' : event.message;
      this.emit({ kind: 'refused', message });
    }
    if (room.phase === 'finished') journal?.close();
    if (event.type === 'welcome' || event.type === 'ack' || event.type === 'reject') this.resignWhenSaved();
  }

  private clear(room: Room): void {
    const journal = this.journal.peek();
    if (journal && journal.game.race < room.race) journal.close();
    else journal?.discard();
    this.journal.value = this.game.value = undefined;
    this.queuedDraws.value = 0;
    this.resigning.value = this.celebrating.value = false;
  }

  private resume(room: Room, dealt: Board, history: readonly Turn[], headStart?: HeadStart): void {
    const known = this.journal.peek();
    const journal = known ?? new Journal(this.link, gameId(room, this.link.you.peek()));
    const before = journal.turns.length;
    this.journal.value = journal;
    this.dealt = dealt;
    this.headStart.value = headStart;
    journal.resume(history);
    this.rebuild(room);
    if (!known || journal.turns.length !== before) {
      // These turns were made by another page, which has done their autoplay. The exceptions are the deal and a last
      // draw, since that page may have closed before it saw the cards.
      const last = journal.turns.at(-1)?.moves.join() ?? 'draw';
      this.autoplayPaused = last !== 'draw' || this.game.peek()?.undone.length !== 0;
    }
    this.playAutomaticMoves();
  }

  private rebuild(room: Room): void {
    if (!this.dealt) return;
    this.awaitingFace.clear();
    const known = this.headStart.peek();
    const stock = known?.stock ?? (room.seed ? deal(room.rules, room.seed).stock.slice(known?.seen.length) : []);
    const turns = this.journal.peek()?.turns ?? [];
    const start = newGame(fromBoard(this.dealt, stock));
    this.game.value = turns.reduce((game, turn, i) => this.applyTurn(game, turn, i + 1), start);
  }

  private applyTurn(game: Game, turn: Turn, seq: number): Game {
    const after = advance(game, asMoves(turn.moves), turn.drawn);
    const top = after.position.waste.at(-1);
    if (turn.moves.at(-1) === 'draw' && top?.name === '') this.awaitingFace.set(seq, top.id);
    return after;
  }

  private handleAck(ack: Ack): void {
    this.journal.peek()?.handleAck(ack);
    const [game, id, name] = [this.game.peek(), this.awaitingFace.get(ack.seq), ack.drawn?.at(-1)];
    this.awaitingFace.delete(ack.seq);
    if (!game || id === undefined || !name) return;
    this.game.value = reveal(game, id, name);
    this.emit({ kind: 'revealed', name });
    this.playAutomaticMoves();
  }

  private makeMoves(kind: 'played' | 'automatic' | 'redone' | 'undone', moves: readonly Move[]): void {
    const [before, journal] = [this.game.peek(), this.journal.peek()];
    if (!before || !journal || moves.length === 0 || !this.playing.peek()) return;
    let after = before;
    for (let i = 0; i < moves.length; i += MOVES_PER_MESSAGE) {
      const turn = { moves: moves.slice(i, i + MOVES_PER_MESSAGE), drawn: [] };
      after = this.applyTurn(after, turn, journal.turns.length + 1);
      journal.add(turn);
    }
    this.game.value = after;
    this.autoplayPaused = kind === 'undone' || kind === 'redone';
    if (after.best >= (this.link.room.peek()?.goal ?? 0)) this.celebrate();
    this.emit({ kind, moves, before, after });
  }

  private celebrate(): void {
    this.queuedDraws.value = 0;
    this.celebrating.value = true;
    setTimeout(() => {
      this.celebrating.value = false;
    }, CELEBRATION_MS);
  }

  get noPeek(): boolean {
    return this.link.room.peek()?.settings.preset === 'strict';
  }

  private get autoplay(): Autoplay {
    const autoplay = this.preferredAutoplay();
    return autoplay === 'usual' ? (this.noPeek ? 'safe' : 'eager') : autoplay;
  }

  /** Drops those of a series of moves home that would go beyond the race's goal. */
  private toGoal(game: Game, moves: readonly Move[]): Move[] {
    return moves.slice(0, (this.link.room.peek()?.goal ?? 0) - home(game.position));
  }

  /** Makes every move that needs no input: the finish of a won game, then autoplay, then the next queued draw. */
  private playAutomaticMoves(): void {
    for (;;) {
      const [game, rules] = [this.game.peek(), this.link.room.peek()?.rules];
      if (!game || !rules || !this.playing.peek()) return;
      const { position } = game;
      const finish = this.autoplayPaused ? undefined : finishingMoves(position);
      const move = this.autoplayPaused ? undefined : automaticMove(rules, position, this.autoplay, game.held);
      if (finish) this.makeMoves('automatic', this.toGoal(game, finish));
      else if (move) this.makeMoves('automatic', [move]);
      else if (this.queuedDraws.peek() === 0 || position.waste.at(-1)?.name === '') return;
      else {
        const turn = stockMove(rules, position);
        this.queuedDraws.value = turn ? this.queuedDraws.peek() - 1 : 0;
        if (turn) this.makeMoves('played', [turn]);
      }
    }
  }

  /** Makes legal moves as one step. */
  play(moves: readonly Move[]): void {
    batch(() => {
      this.makeMoves('played', moves);
      this.playAutomaticMoves();
    });
  }

  /** Lets autoplay act on the position as it stands, as when the player has just turned it on. */
  autoplayNow(): void {
    if (this.autoplay === 'off') return;
    this.autoplayPaused = false;
    batch(() => this.playAutomaticMoves());
  }

  /** Whether the game has had a move that autoplay would not make, even one that has been taken back since. */
  get begun(): boolean {
    return !!this.journal.peek()?.turns.some(({ moves }) => !asMoves(moves).every(goesHome));
  }

  turnStock(): void {
    if (!this.playing.peek()) return;
    batch(() => {
      this.queuedDraws.value++;
      this.playAutomaticMoves();
    });
  }

  /** Why the player can't move now, or undefined if they can. */
  get stoppedBy(): string | undefined {
    if (this.playing.value) return undefined;
    return this.link.status.value === 'replaced' ? 'This game is being played elsewhere.' : 'The game is over.';
  }

  /** Why the player can't undo now, or undefined if they can. */
  get undoRefusal(): string | undefined {
    const game = this.game.value;
    if (!game || this.stoppedBy) return this.stoppedBy;
    if (this.queuedDraws.value > 0) return undefined;
    if (game.steps.length === 0)
      return this.headStart.value ? 'The moves of a head start are final.' : 'There is nothing to undo.';
    if (!this.noPeek || game.steps.length > game.finalSteps) return undefined;
    return 'No peeking in this race: a card’s first draw, and every move before it, is final.';
  }

  undo(): void {
    if (this.undoRefusal) return;
    const step = this.game.peek()?.steps.at(-1) ?? [];
    batch(() => {
      if (this.queuedDraws.peek() > 0) this.queuedDraws.value--;
      else
        this.makeMoves(
          'undone',
          step.map(() => 'undo'),
        );
    });
  }

  redo(): void {
    batch(() => this.makeMoves('redone', this.game.peek()?.undone.at(-1) ?? []));
  }

  restart(): void {
    this.queuedDraws.value = 0;
    const made = this.game.peek()?.steps.flat() ?? [];
    if (this.noPeek || made.length === 0) return;
    // A record's restart would go back through the head start to the deal.
    this.play(this.headStart.peek() ? made.map(() => 'undo') : ['restart']);
  }

  /** How many cards home the player would be ranked by, if they finished now. */
  get finalHome(): number {
    const game = this.game.value;
    return game ? Math.max(game.best, home(game.position) + this.toGoal(game, movesHome(game.position)).length) : 0;
  }

  /** Sends up whatever can go, and resigns once the server has every move. */
  resign(): void {
    const game = this.game.peek();
    if (!game || !this.playing.peek()) return;
    batch(() => {
      this.queuedDraws.value = 0;
      this.makeMoves('automatic', this.toGoal(game, movesHome(game.position)));
      this.resigning.value = this.playing.peek();
      this.resignWhenSaved();
    });
  }

  /** Resolves once the server has every move made so far. */
  saved(): Promise<void> {
    return new Promise((resolve) => {
      const stop = effect(() => {
        if (this.journal.value?.unsaved.value) return;
        resolve();
        queueMicrotask(() => stop());
      });
    });
  }

  private resignWhenSaved(): void {
    const owed = this.resigning.peek() && !this.me.peek()?.outcome;
    if (owed && this.journal.peek()?.unsaved.peek() === 0) this.link.send({ type: 'resign' });
  }
}
