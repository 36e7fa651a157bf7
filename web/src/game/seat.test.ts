import { expect, test } from '@playwright/test';
import { signal } from '@preact/signals';
import type { Status } from '../net/connection';
import type { Board, Event, Room, Turn, Welcome } from '../protocol';
import type { Autoplay } from '../rules/autoplay';
import { fromBoard, toBoard } from '../rules/position';
import { planMove } from '../rules/runs';
import type { GameCommand, GameLink } from './link';
import { Seat } from './seat';
import { carryOver, gameId, lateTurns } from './unsent';

const DEALT: Board = {
  tableau: [['KC', '5H'], ['6H'], ['9S'], ['2D']],
  foundations: ['', '', '', ''],
  waste: [],
  stock: 3,
  pass: 1,
};

/** A race on a secret deal, with only the fields that a seat reads. */
const ROOM = {
  code: 'ROOM',
  watchCode: 'WATCH',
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
  welcomeWith(history: Turn[], room = ROOM, dealt = DEALT): void {
    const welcome = (room.phase === 'racing' ? { room, dealt, history } : { room }) as Welcome;
    this.room.value = room;
    this.status.value = 'online';
    this.welcome.value = welcome;
    this.emit({ ...welcome, type: 'welcome' });
  }
}

const stored = new Map<string, string>();
test.beforeEach(() => {
  stored.clear();
  globalThis.localStorage = {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => void stored.set(key, value),
    removeItem: (key) => void stored.delete(key),
  } as Storage;
});
test.afterAll(() => Reflect.deleteProperty(globalThis, 'localStorage'));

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

const RANKS = [...'KQJT98765432A'];

test('a long finish goes in messages that every server takes', () => {
  const link = new FakeLink();
  const tableau = [...'SHDCSHDC'].map((suit) => RANKS.map((rank) => rank + suit));
  const seat = new Seat(link, () => 'off');
  const room = { ...ROOM, goal: 104, rules: { ...ROOM.rules, decks: 2, columns: 8 } };
  link.welcomeWith([], room, { ...DEALT, tableau, foundations: Array(8).fill(''), stock: 0 });
  expect([link.sent.map((message) => message.split(',').length), seat.game.value?.best]).toEqual([[64, 40], 104]);
});

test('the longest run is one message, and so are its undo and its redo', () => {
  const link = new FakeLink();
  const dealt = { ...DEALT, tableau: [RANKS.map((rank) => `${rank}S`), [], [], [], [], []] };
  const seat = new Seat(link, () => 'off');
  link.welcomeWith([], ROOM, dealt);
  const plan = planMove(ROOM.rules, fromBoard(dealt, []), 't1', 13, 't2');
  seat.play('moves' in plan ? plan.moves : []);
  seat.undo();
  expect(boardOf(seat)).toEqual(dealt);
  seat.redo();
  expect([link.sent.length, boardOf(seat)?.tableau[1]]).toEqual([3, dealt.tableau[0]]);
});

const FIRST: Turn = { moves: ['draw'], drawn: ['8S'] };
const SECOND: Turn = { moves: ['w-t3'], drawn: [] };

/** A seat with one turn acknowledged, and two more made offline. */
function offlineSeat() {
  const { link, seat } = dealtSeat();
  seat.turnStock();
  link.emit({ type: 'ack', seq: 1, drawn: FIRST.drawn });
  link.status.value = 'reconnecting';
  seat.play(['w-t3']);
  seat.play(['t1-t2']);
  return { link, seat };
}

const finishedWith = (moves: number) =>
  ({ ...ROOM, phase: 'finished', standings: [{ player: 'ann', outcome: 'timeout', moves }] }) as Room;

for (const [history, late, resent] of [
  [[FIRST], 2, ['2 w-t3', '3 t1-t2']],
  [[FIRST, SECOND], 1, ['3 t1-t2']],
] as const) {
  test(`a game that ended with ${late} of its turns unsent is carried on from the board that the player had`, () => {
    const { link, seat } = offlineSeat();
    const ended = finishedWith(history.length);
    link.welcomeWith([], ended);
    link.welcomeWith([], { ...ROOM, race: 2 });
    expect(lateTurns(ended, 'ann')).toBe(late);

    const next = { ...ROOM, code: 'NEXT', watchCode: 'WATCHNEXT' };
    carryOver(gameId(ended, 'ann'), gameId(next, 'ann'));
    const nextLink = new FakeLink();
    nextLink.welcomeWith([...history], next);
    expect(boardOf(seat)).toEqual(DEALT);
    expect(boardOf(new Seat(nextLink, () => 'off'))?.tableau).toEqual([['KC'], ['6H', '5H'], ['9S', '8S'], ['2D']]);
    expect(nextLink.sent).toEqual(resent);
  });
}

test('turns whose acks alone were lost are not late, and are forgotten', () => {
  offlineSeat().link.welcomeWith([], finishedWith(3));
  expect([lateTurns(finishedWith(3), 'ann'), stored.size]).toEqual([0, 0]);
});

test('a racer who was stopped while the others play on keeps the late turns through every reconnection', () => {
  const { link } = offlineSeat();
  const stopped = { ...ROOM, players: [{ id: 'ann', outcome: 'timeout' }] } as Room;
  for (let i = 0; i < 2; i++) {
    link.welcomeWith([FIRST], stopped);
    for (const seq of [2, 3]) link.emit({ type: 'reject', seq, next: 2, code: 'not-racing', message: 'Over.' });
    expect([lateTurns(stopped, 'ann'), lateTurns(ROOM, 'ann')]).toEqual([2, 0]);
  }
});

test('turns for a deal that the store has lost are forgotten', () => {
  offlineSeat().link.welcomeWith([], { ...ROOM, phase: 'lobby' });
  expect(stored.size).toBe(0);
});

test('turns that an older page stored are still sent', () => {
  stored.set('fortyrace.unsent.ROOM', JSON.stringify({ race: 1, after: 1, turns: [SECOND] }));
  const link = new FakeLink();
  new Seat(link, () => 'off');
  link.welcomeWith([FIRST]);
  link.emit({ type: 'ack', seq: 2 });
  expect([link.sent, stored.size]).toEqual([['2 w-t3'], 0]);
});

test('a head start in the second pass knows its stock, and a restart goes back only as far as its position', () => {
  const link = new FakeLink();
  const seat = new Seat(link, () => 'off');
  const board = { ...DEALT, foundations: ['2C', '', '', ''], stock: 2, pass: 2 };
  link.emit({ type: 'deal', board, headStart: { seen: ['7D', 'AC', '8S'], stock: ['7D', '8S'] } });
  expect([seat.game.value?.best, seat.undoRefusal]).toEqual([2, 'The moves of a head start are final.']);
  seat.turnStock();
  seat.turnStock();
  expect(boardOf(seat)?.waste).toEqual(['7D', '8S']);
  seat.restart();
  expect([boardOf(seat), link.sent]).toEqual([board, ['1 draw', '2 draw', '3 undo,undo']]);
});
