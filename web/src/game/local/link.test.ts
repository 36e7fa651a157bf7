import { setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { readStored, storedKeys } from '../../net/storage';
import { forgetUploads, newGameId } from '../../net/uploads';
import { type Event, type Upload, Variants } from '../../protocol';
import { asMoves, type Move } from '../../rules/move';
import { home } from '../../rules/position';
import { Seat } from '../seat';
import { hintFor, outlookFor } from './advice';
import { type LocalGame, MAX_MOVES, movesOf } from './game';
import { LocalLink } from './link';
import { carriedOn, forgetGames, listGames, OTHERS_KEPT, readGame, UNFINISHED_KEPT } from './store';

const RULES = Variants[0].rules;

/** As much of a browser as a local game uses. It keeps no cookies, so finished games stay in the queue. */
class FakeBrowser {
  ms = 0;
  full = false;
  readonly window = new EventTarget();
  readonly document = Object.defineProperty(Object.assign(new EventTarget(), { hidden: false }), 'cookie', {
    value: '',
  });
  readonly items: Record<string, string> = Object.create({
    getItem: (key: string) => this.items[key] ?? null,
    removeItem: (key: string) => delete this.items[key],
    setItem: (key: string, text: string) => {
      if (this.full) throw new Error('The quota has been exceeded.');
      this.items[key] = text;
    },
  });

  show(inSight: boolean): void {
    this.document.hidden = !inSight;
    this.document.dispatchEvent(new globalThis.Event('visibilitychange'));
  }

  /** Lets seconds pass, in each of which the clocks tick. */
  wait(seconds: number): void {
    for (let i = 0; i < seconds; i++) {
      this.ms += 1000;
      for (const link of links) link.now();
    }
  }
}

let browser: FakeBrowser;
let links: LocalLink[];
const originals = new Map<string, PropertyDescriptor | undefined>();

function replaceGlobal(name: string, value: unknown): void {
  if (!originals.has(name)) originals.set(name, Object.getOwnPropertyDescriptor(globalThis, name));
  Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
}

test.beforeEach(() => {
  [browser, links] = [new FakeBrowser(), []];
  setMaxListeners(0, browser.window, browser.document);
  replaceGlobal('localStorage', browser.items);
  replaceGlobal('document', browser.document);
  replaceGlobal('addEventListener', browser.window.addEventListener.bind(browser.window));
  replaceGlobal('performance', { now: () => browser.ms });
});

test.afterEach(() => {
  for (const link of links) link.close();
  forgetGames();
  forgetUploads();
  for (const [name, original] of originals) {
    if (original) Object.defineProperty(globalThis, name, original);
    else Reflect.deleteProperty(globalThis, name);
  }
});

const fresh = (more: Partial<LocalGame> = {}): LocalGame => ({
  id: newGameId(),
  seed: '1',
  rules: RULES,
  turns: [],
  playedMs: 0,
  ...more,
});

function sit(game: LocalGame | undefined, autoplay: 'off' | 'eager' = 'off') {
  if (!game) throw new Error('The game is gone.');
  const link = new LocalLink(game);
  links.push(link);
  const events: Event[] = [];
  link.on((event) => events.push(event));
  return { link, events, seat: new Seat(link, () => autoplay) };
}

const answered = () => new Promise((resolve) => setImmediate(resolve));
const uploads = () => storedKeys('upload.').map((key) => readStored<Upload>(key));

test('a move is stored at once with its time, and a reload brings back undo, redo and the best count', async () => {
  const { link, seat } = sit(fresh({ seed: '83' }));
  browser.wait(2);
  seat.play(['t2-f']);
  expect(readGame(link.code)?.turns).toEqual([[2000, 't2-f']]);
  browser.wait(3);
  seat.undo();
  await answered();
  expect(storedKeys('unsent')).toEqual([]);

  const again = sit(readGame(link.code));
  expect(again.seat.game.value).toEqual(seat.game.value);
  expect(again.seat.game.value).toMatchObject({ best: 1, undone: [['t2-f1']] });
  expect(again.link.now()).toBe(5000);
});

test('a won game is queued once, with a time for each move, and its result has the time of the best count', async () => {
  const text = readFileSync(new URL('../../../../engine/testdata/won/forty-and-eight.txt', import.meta.url), 'utf8');
  const [head = '', written = ''] = text.split('moves:');
  const { link, seat } = sit(fresh({ seed: /seed: (\d+)/.exec(head)?.[1] }));
  for (const move of asMoves(written.trim().split(/\s+/))) {
    if (!seat.playing.value) break;
    browser.wait(1);
    seat.play([move]);
    await answered();
  }
  const elapsedMs = browser.ms;
  browser.wait(9);
  expect(link.room.value?.standings).toMatchObject([{ outcome: 'cleared', home: 104, elapsedMs }]);
  const moves = movesOf(link.game);
  expect(sit(readGame(link.code)).link.room.value).toMatchObject({ phase: 'finished', endsAt: elapsedMs });
  expect(uploads()).toMatchObject([{ id: link.code, elapsedMs, record: expect.stringContaining(moves.join(' ')) }]);
  expect(uploads()[0]?.times).toHaveLength(moves.length);
});

test('the clock leaves out the time that the game is hidden, paused, closed or asleep', () => {
  const { link } = sit(fresh());
  browser.wait(3);
  browser.show(false);
  browser.wait(60);
  browser.show(true);
  browser.wait(1);
  link.change({ paused: true });
  browser.wait(60);
  browser.show(true);
  browser.wait(60);
  link.change({ paused: false });
  browser.ms += 3_600_000;
  link.now();
  browser.wait(2);
  link.close();
  browser.wait(60);
  expect(sit(readGame(link.code)).link.now()).toBe(6000);
});

test('a window that takes a game over has the time since the last move', () => {
  const ticks: (() => void)[] = [];
  replaceGlobal('setInterval', (tick: () => void) => ticks.push(tick));
  replaceGlobal('clearInterval', () => {});
  const { link } = sit(fresh());
  for (let i = 0; i < 62; i++) {
    browser.wait(1);
    ticks.at(-1)?.();
  }
  expect(readGame(link.code)?.playedMs).toBe(60_000);
  browser.window.dispatchEvent(new globalThis.Event('blur'));
  expect(sit(readGame(link.code)).link.now()).toBe(62_000);
});

test('a tab that missed being replaced can neither fork the game nor end it', async () => {
  const first = sit(fresh({ begun: true }));
  const second = sit(readGame(first.link.code));
  second.seat.turnStock();
  second.seat.turnStock();
  first.seat.play(['draw', 'undo']);
  expect(first.link.status.value).toBe('replaced');
  first.link.reconnect();
  await answered();
  expect(first.seat.game.value).toEqual(second.seat.game.value);

  second.link.abandon();
  expect(uploads()).toEqual([]);
  expect(readGame(first.link.code)).toMatchObject({
    turns: [
      [0, 'draw'],
      [0, 'draw'],
    ],
  });
});

test('a tab whose game was finished in another shows the result', async () => {
  const first = sit(fresh());
  const second = sit(readGame(first.link.code));
  second.seat.turnStock();
  second.seat.resign();
  await answered();
  browser.show(true);
  await answered();
  expect(first.link.room.value).toEqual(second.link.room.value);
  expect(first.seat.me.value?.outcome).toBe('resigned');
  expect(uploads()).toHaveLength(1);
});

test('a game that is left counts only if the player had begun it, and then with all that can go home', () => {
  const opened = sit(fresh({ seed: '18' }), 'eager');
  expect(opened.seat.game.value?.best).toBeGreaterThan(0);
  opened.link.abandon();
  expect(uploads()).toEqual([]);
  sit(
    fresh({
      seed: '83',
      begun: true,
      turns: [
        [5, 'draw'],
        [6, 'restart'],
      ],
      playedMs: 7,
    }),
  ).link.abandon();
  expect(uploads()).toMatchObject([{ record: expect.stringContaining('draw restart t2-f1') }]);
});

test('the games kept are bounded, and only a begun one pushes out another, which is then sent', () => {
  const begun = () => sit(fresh({ begun: true, turns: [[0, 'draw']] })).link.code;
  const [oldest] = Array.from({ length: UNFINISHED_KEPT }, begun);
  for (let i = 0; i < 3 * OTHERS_KEPT; i++) sit(fresh());
  expect(listGames()).toHaveLength(UNFINISHED_KEPT + OTHERS_KEPT);
  expect(storedKeys('holder.')).toHaveLength(UNFINISHED_KEPT + OTHERS_KEPT);
  expect(uploads()).toEqual([]);
  begun();
  expect(uploads()).toMatchObject([{ id: oldest }]);
});

test('with storage full, play goes on, and all is stored once there is room', async () => {
  const { link, seat } = sit(fresh());
  seat.turnStock();
  browser.full = true;
  const again = sit(readGame(link.code));
  again.seat.turnStock();
  await answered();
  expect([again.link.kept.value, again.link.status.value]).toEqual([false, 'online']);
  expect(readGame(link.code)?.turns).toHaveLength(2);
  browser.full = false;
  again.seat.turnStock();
  expect(again.link.kept.value).toBe(true);
  expect(readStored<LocalGame>(`game.${link.code}`)?.turns).toHaveLength(3);
});

test('a move that is illegal, or past the limit, is taken back, and the game can still be finished', async () => {
  const { link, seat, events } = sit(
    fresh({ seed: '83', turns: Array.from({ length: MAX_MOVES / 2 - 1 }, () => [0, 'draw', 'undo']) }),
  );
  for (const moves of [['redeal'], ['draw'], ['draw'], ['draw']] satisfies Move[][]) {
    seat.play(moves);
    await answered();
  }
  expect(events).toMatchObject([{ code: 'illegal-move' }, { type: 'ack' }, { type: 'ack' }, { code: 'too-large' }]);
  expect(seat.game.value?.position.waste).toHaveLength(2);
  seat.resign();
  await answered();
  expect(link.room.value?.standings).toMatchObject([{ moves: MAX_MOVES, outcome: 'resigned' }]);
});

test('rules change only if every move so far stays legal, and a refusal is in words', async () => {
  const pass = Array<Move>(64).fill('draw');
  const { link, events } = sit(fresh({ proven: true, turns: [[0, ...pass, 'redeal', 'undo']] }));
  for (const change of [{ passes: 1 }, { columns: 9 }, { build: 'any' }] as const) {
    link.send({ type: 'configure', rules: { ...RULES, ...change } });
  }
  await answered();
  expect(events).toMatchObject([
    { message: 'You have begun pass 2 through the stock, which these rules don’t allow.' },
    { message: 'Decks and layout change with the next deal.' },
    { room: { variant: 'custom', rules: { ...RULES, build: 'any' }, proven: undefined } },
  ]);
});

test('hints follow one plan through a reload, and help counts once for each position', async () => {
  const asked: string[] = [];
  replaceGlobal('fetch', async (path: string, { body }: { body: string }) => {
    asked.push(`${path} ${JSON.parse(body).record}`);
    return Response.json({ found: true, moves: ['t2-f', 'draw'], reasons: ['One.', 'Two.'] });
  });
  const { link, seat } = sit(fresh({ seed: '83' }));
  for (let i = 0; i < 2; i++) expect(await hintFor(link)).toEqual({ found: true, moves: ['t2-f'], reasons: ['One.'] });
  seat.play(['t2-f']);
  const again = sit(readGame(link.code));
  expect(await hintFor(again.link)).toEqual({ found: true, moves: ['draw'], reasons: ['Two.'] });
  expect(asked).toEqual(['/api/solo/hint variant: forty-and-eight\nseed: 83\nmoves:\n\n']);
  for (let i = 0; i < 2; i++) await outlookFor(again.link);
  again.seat.undo();
  await hintFor(again.link);
  expect(home(again.link.progress.game.position)).toBe(0);

  replaceGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
  await expect(outlookFor(again.link)).rejects.toThrow('needs a signal');
  again.seat.resign();
  await answered();
  expect(uploads()).toMatchObject([{ hints: 3 }]);
});

for (const [pass, cut] of [
  [1, 12],
  [2, 200],
] as const) {
  test(`an endgame that opens in pass ${pass} is played on from its opening, which begins its record`, async () => {
    const text = readFileSync(new URL('../../../../engine/testdata/won/forty-and-eight.txt', import.meta.url), 'utf8');
    const line = asMoves(text.split('moves:')[1]?.trim().split(/\s+/) ?? []);
    const { link, seat } = sit(fresh({ seed: '83', opening: line.slice(0, cut) }));
    expect(seat.game.value?.position.pass).toBe(pass);
    expect(seat.game.value?.position.stock.map(({ name }) => name)).toEqual(
      link.progress.game.position.stock.map(({ name }) => name),
    );
    for (const move of line.slice(cut)) {
      browser.wait(1);
      seat.play([move]);
      await answered();
    }
    const [upload] = uploads();
    expect(link.room.value?.standings).toMatchObject([{ outcome: 'cleared', startHome: 52 }]);
    expect(upload?.startHome).toBe(52);
    expect(upload?.times?.findIndex((ms) => ms > 0)).toBe(cut);
    expect(movesOf(link.game).slice(0, cut)).toEqual(line.slice(0, cut));
    expect(upload?.times).toHaveLength(movesOf(link.game).length);
  });
}

test('an endgame stops after five minutes of play, and a copy that never counts can go on', async () => {
  let tick = () => {};
  replaceGlobal('setInterval', (each: () => void) => {
    tick = each;
    return 0;
  });
  const { link, seat } = sit(fresh({ seed: '83', opening: ['t2-f'], begun: true }));
  browser.wait(299);
  tick();
  seat.play(['draw']);
  await answered();
  expect(link.room.value).toMatchObject({ phase: 'racing', endsAt: 300_000 });
  browser.wait(2);
  seat.play(['draw']);
  await answered();
  tick();
  await answered();
  expect(seat.game.value?.position.waste).toHaveLength(1);
  expect(link.room.value).toMatchObject({ phase: 'finished', standings: [{ outcome: 'timeout', moves: 1 }] });

  const more = sit(carriedOn(link.game));
  browser.wait(60);
  tick();
  more.seat.play(['draw']);
  more.link.send({ type: 'resign' });
  expect(more.link.game).toMatchObject({ playedMs: 360_000, turns: { length: 2 } });
  expect(uploads()).toMatchObject([{ id: link.code, elapsedMs: 300_000, times: [0, 299_000] }]);
});
