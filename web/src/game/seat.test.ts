import { expect, test } from '@playwright/test';
import { signal } from '@preact/signals';
import type { Status } from '../net/connection';
import type { Board, Event, Room, Turn, Welcome } from '../protocol';
import type { Autoplay } from '../rules/autoplay';
import { toBoard } from '../rules/position';
import type { GameCommand, GameLink } from './link';
import { Seat } from './seat';

const DEALT: Board = {
  tableau: [['KC', '5H'], ['6H'], ['9S'], ['2D']],
  foundations: ['', '', '', ''],
  waste: [],
  stock: 3,
  pass: 1,
};

/** A race on a secret deal, with only the fields that a seat reads. */
const ROOM = {
  race: 1,
  phase: 'racing',
  goal: 52,
  rules: { decks: 1, columns: 4, rows: 1, passes: 1, build: 'suit', takeback: false },
  settings: { preset: 'friendly' },
  players: [{ id: 'ann' }],
} as Room;

/** A link that records what it is sent, and answers only when the test tells it to. */
class FakeLink implements GameLink {
  readonly code = 'ROOM';
  readonly room = signal(ROOM);
  readonly you = signal('ann');
  readonly status = signal<Status>('online');
  readonly welcome = signal<Welcome | undefined>(undefined);
  readonly sent: string[] = [];
  private readonly listeners = new Set<(event: Event) => void>();

  send(command: GameCommand): boolean {
    if (this.status.value !== 'online') return false;
    this.sent.push(command.type === 'move' ? `${command.seq} ${command.moves}` : command.type);
    return true;
  }

  on(listener: (event: Event) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  reconnect(): void {
    this.sent.push('reconnect');
  }

  now(): number {
    return 0;
  }

  emit(event: Event): void {
    for (const listener of this.listeners) listener(event);
  }

  /** Comes online, having kept these turns. */
  welcomeWith(history: Turn[]): void {
    const welcome = { room: ROOM, dealt: DEALT, history } as Welcome;
    this.status.value = 'online';
    this.welcome.value = welcome;
    this.emit({ ...welcome, type: 'welcome' });
  }
}

function dealtSeat(autoplay: Autoplay = 'off') {
  const link = new FakeLink();
  const seat = new Seat(link, () => autoplay);
  link.emit({ type: 'deal', board: DEALT });
  return { link, seat };
}

const boardOf = ({ game }: Seat) => game.value && toBoard(game.value.position);

test('a move shows at once, and is saved when the link acknowledges it', () => {
  const { link, seat } = dealtSeat();
  seat.play(['t1-t2']);
  expect(boardOf(seat)?.tableau.slice(0, 2)).toEqual([['KC'], ['6H', '5H']]);
  expect([link.sent, seat.journal.value?.unsaved.value]).toEqual([['1 t1-t2'], 1]);
  link.emit({ type: 'ack', seq: 1 });
  expect(seat.journal.value?.unsaved.value).toBe(0);
});

test('a rejected move is taken back, and the player is told why', () => {
  const { link, seat } = dealtSeat();
  seat.play(['t1-t2']);
  const told: unknown[] = [];
  seat.on((event) => told.push(event));
  link.emit({ type: 'reject', seq: 1, next: 1, code: 'illegal-move', message: 'No.' });
  expect([boardOf(seat), told]).toEqual([DEALT, [{ kind: 'refused', message: 'No.' }]]);
});

test('a second draw waits for the face of the first, and for autoplay to send that card home', () => {
  const { link, seat } = dealtSeat('safe');
  seat.turnStock();
  seat.turnStock();
  expect([link.sent, boardOf(seat)?.waste]).toEqual([['1 draw'], ['']]);
  link.emit({ type: 'ack', seq: 1, drawn: ['AS'] });
  expect(link.sent).toEqual(['1 draw', '2 w-f1', '3 draw']);
  expect(boardOf(seat)?.foundations[0]).toBe('AS');
});

test('moves made offline are sent after the next welcome', () => {
  const { link, seat } = dealtSeat();
  link.status.value = 'reconnecting';
  seat.play(['t1-t2']);
  seat.undo();
  expect(link.sent).toEqual([]);
  link.welcomeWith([]);
  expect([link.sent, boardOf(seat)]).toEqual([['1 t1-t2', '2 undo'], DEALT]);
});

test('a seat made after the welcome takes up the game where it stands', () => {
  const link = new FakeLink();
  link.welcomeWith([{ moves: ['draw'], drawn: ['8S'] }]);
  const seat = new Seat(link, () => 'off');
  expect(boardOf(seat)?.waste).toEqual(['8S']);
  seat.play(['w-t3']);
  expect(link.sent).toEqual(['2 w-t3']);
});

test('resigning waits until every move is saved', () => {
  const { link, seat } = dealtSeat();
  seat.play(['t1-t2']);
  seat.resign();
  expect([link.sent, seat.playing.value]).toEqual([['1 t1-t2'], false]);
  link.emit({ type: 'ack', seq: 1 });
  expect(link.sent).toEqual(['1 t1-t2', 'resign']);
});

test('a seat that another tab has taken makes no move', () => {
  const { link, seat } = dealtSeat();
  link.status.value = 'replaced';
  seat.play(['t1-t2']);
  expect(boardOf(seat)).toEqual(DEALT);
});
