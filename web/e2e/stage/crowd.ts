import { expect } from '@playwright/test';
import type { Command, Event, Guest, Room } from '../../src/protocol';
import { advance, type Game, newGame } from '../../src/rules/game';
import { goesHome, type Move } from '../../src/rules/move';
import { fromBoard, legalMoves } from '../../src/rules/position';

const firstNames = 'Brisk Lucky Wily Calm Bold Merry Sly Keen Jolly Swift'.split(' ');
const lastNames = 'Newt Lynx Otter Heron Badger Finch Marten Pike Wren Hare'.split(' ');

/** A hundred names, no two alike. */
const nameAt = (i: number) => `${firstNames[i % 10]} ${lastNames[(i + Math.floor(i / 10)) % 10]}`;

// Node's WebSocket takes headers, which the browser's types don't allow for.
type WithHeaders = new (url: string, options: object) => WebSocket;

/** A player on a plain socket, which costs a test far less than a page. */
export class Racer {
  room?: Room;
  private socket?: WebSocket;
  private game?: Game;
  private seq = 0;
  private readonly waiting = new Set<(event: Event) => void>();

  private constructor(
    private readonly url: string,
    readonly guest: Guest,
  ) {}

  static async create(url: string, name: string): Promise<Racer> {
    const response = await fetch(`${url}/api/players`, { method: 'POST', body: JSON.stringify({ name }) });
    return new Racer(url, (await response.json()) as Guest);
  }

  private get headers() {
    return { Authorization: `Bearer ${this.guest.token}` };
  }

  /** Opens a room or a match night, and takes the host's seat. */
  async host(path: '/api/rooms' | '/api/nights', choices: object): Promise<Room> {
    const body = JSON.stringify({ countdownSeconds: 0, ...choices });
    const response = await fetch(this.url + path, { method: 'POST', headers: this.headers, body });
    const text = await response.text();
    expect(response.status, text).toBe(201);
    return this.join((JSON.parse(text) as Room).code);
  }

  async join(code: string): Promise<Room> {
    this.close();
    this.room = undefined;
    this.socket = new (WebSocket as WithHeaders)(`${this.url.replace('http', 'ws')}/ws/${code}`, {
      headers: this.headers,
    });
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data) as Event);
    return (await this.next('welcome')).room;
  }

  send(command: Command): void {
    this.socket?.send(JSON.stringify(command));
  }

  /** Makes moves as one message, once the deal has come. */
  async play(...moves: Move[]): Promise<void> {
    const game = await this.dealt();
    this.send({ type: 'move', seq: ++this.seq, moves });
    const { drawn } = await this.next('ack');
    this.game &&= advance(game, moves, drawn);
  }

  /** Draws until a card can go home, and sends it there. It needs no knowledge of the deal. */
  async score(): Promise<void> {
    for (;;) {
      const { position } = await this.dealt();
      const home = this.room && legalMoves(this.room.rules, position).find(goesHome);
      await this.play(home ?? 'draw');
      if (home) return;
    }
  }

  async reach(phase: Room['phase']): Promise<void> {
    while (this.room?.phase !== phase) await this.next('room');
  }

  close(): void {
    if (!this.socket) return;
    this.socket.onmessage = null;
    this.socket.close();
  }

  private async dealt(): Promise<Game> {
    while (!this.game) await this.next('deal');
    return this.game;
  }

  private next<Type extends Event['type']>(type: Type): Promise<Extract<Event, { type: Type }>> {
    return new Promise((resolve, reject) => {
      const listen = (event: Event) => {
        if (event.type === type) resolve(event as Extract<Event, { type: Type }>);
        else if (event.type === 'reject' || event.type === 'error') reject(new Error(event.message));
        else return;
        this.waiting.delete(listen);
      };
      this.waiting.add(listen);
    });
  }

  private receive(event: Event): void {
    if (event.type === 'welcome' || event.type === 'room') this.room = event.room;
    if (this.room?.phase !== 'racing') this.game = undefined;
    if ((event.type === 'deal' || event.type === 'welcome') && event.board) {
      this.game = newGame(fromBoard(event.board));
      this.seq = event.type === 'welcome' ? (event.seq ?? 0) : 0;
    }
    for (const listen of [...this.waiting]) listen(event);
  }
}

/** Seats a racer for each name. The first is the host. */
export async function gather(url: string, names: string[], path: '/api/rooms' | '/api/nights', choices: object) {
  const racers = await Promise.all(names.map((name) => Racer.create(url, name)));
  const [host, ...others] = racers;
  if (!host) throw new Error('A room needs a host.');
  const room = await host.host(path, choices);
  await Promise.all(others.map((racer) => racer.join(room.code)));
  return { room, host, racers };
}

export const names = (length: number) => Array.from({ length }, (_, i) => nameAt(i));

/** Plays a stretch of a recorded game, in messages as long as the server takes. */
export async function playLine(racer: Racer, moves: readonly Move[]): Promise<void> {
  for (let i = 0; i < moves.length; i += 64) await racer.play(...moves.slice(i, i + 64));
}
