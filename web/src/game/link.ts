import type { ReadonlySignal } from '@preact/signals';
import type { Status } from '../net/connection';
import type { Command, Event, Room, Welcome } from '../protocol';

/** The commands that playing a game needs. */
export type GameCommand = Extract<Command, { type: 'move' | 'resign' | 'configure' }>;

/**
 * What a seat plays through: something that deals, judges moves and keeps them, in the protocol's own messages.
 * A RoomConnection is one, with the server behind it, and a LocalLink is one that needs no network.
 *
 * A link updates its signals before it calls the listeners of an event. It answers each move command with one
 * `ack` or `reject`, in order, and never from inside `send`. After losing answers it sends a new `welcome` instead.
 */
export interface GameLink {
  /** Names the game. */
  readonly code: string;
  readonly room: ReadonlySignal<Room | undefined>;
  /** The player's id in the room. */
  readonly you: ReadonlySignal<string>;
  readonly status: ReadonlySignal<Status>;
  /** The latest welcome, from which a seat that is made late catches up. */
  readonly welcome: ReadonlySignal<Welcome | undefined>;
  /** Returns whether the command was sent. A link queues nothing. */
  send(command: GameCommand): boolean;
  /** Calls the listener with every later event, until the returned function is called. */
  on(listener: (event: Event) => void): () => void;
  /** Asks for a new welcome, with the moves that have been kept so far. */
  reconnect(): void;
  /** The game's clock, in milliseconds on the same scale as the room's times. */
  now(): number;
}
