import { randomUUID } from 'node:crypto';
import { type CDPSession, expect, type Locator, type Page } from '@playwright/test';
import type { LocalGame, TimedTurn } from '../../src/game/local/game';
import type { Board, Game, NewRoom, Room } from '../../src/protocol';
import { ends, isTransfer, type Move } from '../../src/rules/move';
import { ANY_FOUNDATION } from '../../src/rules/pile';
import { toBoard } from '../../src/rules/position';
import type { Preferences } from '../../src/ui/preferences';
import { type Situation, VARIANTS } from './situations';

export type Input = 'mouse' | 'touch' | 'keyboard';

export interface Point {
  x: number;
  y: number;
}

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Runs in the page, for `TablePage.settled`. */
export function isSettled(): boolean {
  const board = document.querySelector('.play .board:not([data-moving])');
  return !!board?.querySelector('.card') && board.getAnimations({ subtree: true }).length === 0;
}

/** Runs in the page, for `TablePage.pointAt`. */
export async function pointOnPile([pile, depth]: readonly [string, number]): Promise<Point> {
  // The cards that stay in their piles make way a frame after a move.
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const origin = document.querySelector('.play-table > .board')?.getBoundingClientRect() ?? new DOMRect();
  // Where the cards are going counts, not where their flight has brought them.
  const places = [...document.querySelectorAll<HTMLElement>(`.play-table [data-in="${pile}"]`)]
    .map((card) => new DOMMatrix(card.style.transform))
    .sort((a, b) => a.f - b.f || a.e - b.e);
  const place = pile[0] === 'f' ? undefined : places.at(-depth);
  const inset = depth > 1 ? 7 : 12;
  if (place) return { x: origin.x + place.e + inset, y: origin.y + place.f + inset };
  const slot = document.querySelector(`.play-table [data-pile="${pile}"]`)?.getBoundingClientRect() ?? origin;
  return { x: slot.x + 12, y: slot.y + 12 };
}

/** The playing screen, worked as a player works it. */
export class TablePage {
  private session: Promise<CDPSession> | undefined;

  constructor(
    readonly page: Page,
    readonly input: Input = 'mouse',
  ) {}

  /** Sets preferences for the pages to come, unless the browser has some already. */
  async prefer(preferences: Partial<Preferences>): Promise<void> {
    await this.page.addInitScript((text) => {
      localStorage['fortyrace.preferences'] ??= text;
      localStorage['fortyrace.welcomed'] = 'true';
    }, JSON.stringify(preferences));
  }

  async goto(address: string): Promise<void> {
    await this.page.goto(address);
    await this.settled();
  }

  async createRoom(choices: NewRoom): Promise<Room> {
    const { request } = this.page;
    if (!(await request.get('/api/me')).ok()) await request.post('/api/players', { data: { name: 'Robin' } });
    const response = await request.post('/api/rooms', { data: choices });
    await expect(response).toBeOK();
    return response.json();
  }

  /** Starts or joins a room's race, and makes moves in it over a socket of its own, as another device would. */
  async playAhead(code: string, moves: readonly string[], then: 'leave' | 'resign' = 'leave'): Promise<void> {
    if (this.page.url() === 'about:blank') await this.page.goto('/rules');
    await this.page.evaluate(
      ([code, moves, then]) =>
        new Promise<void>((resolve, reject) => {
          const socket = new WebSocket(`ws://${location.host}/ws/${code}`);
          let seq = 0;
          const unsent = [...moves];
          socket.onclose = () => resolve();
          socket.onmessage = ({ data }) => {
            const { type, message, room, dealt, seq: accepted = 0 } = JSON.parse(data);
            if (type === 'welcome') seq = accepted;
            if (type === 'welcome' && room.phase === 'lobby') socket.send('{"type":"start"}');
            if (type === 'reject' || type === 'error') reject(new Error(message));
            if (then === 'resign' && room?.phase === 'finished') socket.close();
            if (type !== 'deal' && type !== 'ack' && !dealt) return;
            const batch = unsent.splice(0, 64);
            if (batch.length > 0) socket.send(JSON.stringify({ type: 'move', seq: ++seq, moves: batch }));
            else if (then === 'resign') socket.send('{"type":"resign"}');
            else socket.close();
          };
        }),
      [code, moves, then] as const,
    );
  }

  /** Opens a solo game part of the way through, with autoplay off unless asked for. */
  async open({ seed, variant, moves }: Situation, preferences: Partial<Preferences> = {}): Promise<void> {
    await this.prefer({ autoplay: 'off', ...preferences });
    const begun = moves.length > 0;
    const turns: TimedTurn[] = begun ? [[0, ...moves]] : [];
    const game: LocalGame = { id: randomUUID(), seed, rules: VARIANTS[variant], turns, begun, playedMs: 0 };
    // Any address of the site gives access to its storage, and this one loads nothing.
    await this.page.goto('/healthz');
    await this.page.evaluate(([key, text]) => localStorage.setItem(key, text), [
      `fortyrace.game.${game.id}`,
      JSON.stringify({ ...game, savedAt: Date.now() }),
    ] as const);
    await this.goto(`/?${seed}&variant=${variant}`);
  }

  /** As `open`, but on a seat in a room: the game is one that an earlier release left unfinished. */
  async openRoom(situation: Situation, preferences: Partial<Preferences> = {}): Promise<Room> {
    const { seed, variant, moves } = situation;
    await this.prefer({ autoplay: 'off', ...preferences });
    const room = await this.createRoom({ seats: 1, seed, variant });
    await this.playAhead(room.code, moves);
    const listed = JSON.stringify([{ code: room.code, seed, variant, rules: room.rules }]);
    await this.page.evaluate((games) => localStorage.setItem('fortyrace.solo', games), listed);
    await this.goto(`/?${seed}&variant=${variant}`);
    return room;
  }

  /** Opens a race that has just been dealt. */
  async race(choices: NewRoom): Promise<Room> {
    const room = await this.createRoom({ countdownSeconds: 0, ...choices });
    await this.playAhead(room.code, []);
    await this.goto(`/r/${room.code}`);
    return room;
  }

  /** Waits until there are cards on the table, and all lie still. */
  async settled(): Promise<void> {
    await this.page.waitForFunction(isSettled);
  }

  /** Waits until the server has these finished games of the player's, the newest first. */
  async expectGames(games: Partial<Game>[]): Promise<void> {
    const listed = async () => (await (await this.page.request.get('/api/me/games')).json()).games;
    await expect.poll(listed).toMatchObject(games);
  }

  pile(pile: string): Locator {
    return this.page.locator(`.play-table [data-pile="${pile}"]`);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('navigation', { name: 'Game' }).getByRole('button', { name });
  }

  /** Presses a button by this table's kind of input. */
  async press(button: Locator): Promise<void> {
    if (this.input === 'keyboard') await button.press('Enter');
    else await button[this.input === 'touch' ? 'tap' : 'click']({ force: true });
  }

  async choose(action: string | RegExp): Promise<void> {
    await this.press(this.button('More'));
    await this.press(this.page.getByRole('dialog').getByRole('button', { name: action }));
  }

  /** The board as it is drawn. */
  async board(): Promise<Board> {
    await this.settled();
    return this.page.locator('.play-table > .board').evaluate((root) => {
      const all = (selector: string) => [...root.querySelectorAll<HTMLElement>(selector)];
      const cards = (pile = '') =>
        all(`[data-in="${pile}"]`)
          .sort((a, b) => Number(a.style.zIndex) - Number(b.style.zIndex))
          .map((card) => card.dataset.card ?? '');
      const piles = (kind: string) => all(`[data-pile^="${kind}"]`).map((pile) => cards(pile.dataset.pile));
      const stock = all('[data-pile="stock"]')[0]?.ariaLabel ?? '';
      return {
        tableau: piles('t'),
        foundations: piles('f').map((pile) => pile.at(-1) ?? ''),
        waste: cards('w'),
        stock: Number(/(\d+) left/.exec(stock)?.[1] ?? 0),
        pass: Number(/pass (\d+)/.exec(stock)?.[1]),
      };
    });
  }

  async expectShows({ position }: Situation): Promise<void> {
    await expect.poll(() => this.board()).toEqual(toBoard(position));
  }

  /** A point on the part that shows of a pile's card, counting from the top; on the pile itself if it is empty. */
  pointAt(pile: string, depth = 1): Promise<Point> {
    return this.page.evaluate(pointOnPile, [pile, depth] as const);
  }

  /** One event of the pointer. `at` is its time in seconds, for gestures that must be quick on a slow machine. */
  async pointer(phase: 'down' | 'move' | 'up', point: Point, at?: number): Promise<void> {
    this.session ??= this.page.context().newCDPSession(this.page);
    const session = await this.session;
    if (this.input === 'touch') {
      const type = ({ down: 'touchStart', move: 'touchMove', up: 'touchEnd' } as const)[phase];
      await session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: phase === 'up' ? [] : [point],
        timestamp: at,
      });
    } else {
      const type = ({ down: 'mousePressed', move: 'mouseMoved', up: 'mouseReleased' } as const)[phase];
      const buttons = phase === 'up' ? 0 : 1;
      await session.send('Input.dispatchMouseEvent', {
        type,
        ...point,
        button: 'left',
        buttons,
        clickCount: 1,
        timestamp: at,
      });
    }
  }

  async tap(pile: string, depth = 1, times = 1): Promise<void> {
    const point = await this.pointAt(pile, depth);
    const start = Date.now() / 1000 - 0.02 * times;
    for (let i = 0; i < times; i++) {
      await this.pointer('down', point, start + 0.02 * i);
      await this.pointer('up', point, start + 0.02 * i + 0.01);
    }
  }

  /** Picks up the top `count` cards of a pile, and holds them. */
  async lift(pile: string, count = 1): Promise<void> {
    if (this.input === 'keyboard') {
      await this.pile(pile).focus();
      for (let i = 1; i < count; i++) await this.page.keyboard.press('ArrowUp');
      await this.page.keyboard.press('Enter');
      return;
    }
    const point = await this.pointAt(pile, count);
    await this.pointer('down', point);
    await this.pointer('move', { x: point.x + 4, y: point.y + 24 });
  }

  async drop(pile: string): Promise<void> {
    if (this.input === 'keyboard') return this.pile(pile).press('Enter');
    const point = await this.pointAt(pile);
    await this.pointer('move', point);
    await this.pointer('up', point);
  }

  /** Makes a move written as in a record, taking `count` cards. */
  async move(move: Move, count = 1): Promise<void> {
    if (!isTransfer(move)) return this.input === 'keyboard' ? this.page.keyboard.press('d') : this.tap('stock');
    const [from, to] = ends(move);
    await this.lift(from, count);
    await this.drop(to === ANY_FOUNDATION ? 'f1' : to);
  }

  /** Asks for a card's best move. */
  playBest(pile: string): Promise<void> {
    return this.input === 'keyboard' ? this.pile(pile).press('Space') : this.tap(pile);
  }

  undo(): Promise<void> {
    return this.input === 'keyboard' ? this.page.keyboard.press('Control+z') : this.press(this.button('Undo'));
  }

  redo(): Promise<void> {
    return this.input === 'keyboard' ? this.page.keyboard.press('r') : this.press(this.button('Redo'));
  }
}
