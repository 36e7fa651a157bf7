import { computed, signal } from '@preact/signals';
import type { Chat, Event, Reaction, Speaker } from '../../protocol';
import { stored } from '../../ui/stored';

const keptLines = 200;
const shownReactions = 6;
const reactionMs = 3000;

/** Silences all chat and reactions, in every room. */
export const quiet = stored<boolean>('quiet', false);

const keyOf = ({ from, at, text }: Chat) => `${at} ${from.id} ${text}`;

/** A room's chat and reactions, less those that this reader has muted. */
export class Talk {
  /** Ids of muted speakers. Nameless spectators, who can only react, have none. */
  readonly muted = signal<readonly string[]>([]);
  readonly reactions = signal<readonly (Reaction & { key: number })[]>([]);
  /** Whether a line has come since the chat was last in sight. */
  readonly unread = signal(false);
  private readonly heard = signal<readonly (Chat & { key: string })[]>([]);
  readonly lines = computed(() => this.heard.value.filter(({ from }) => this.hears(from)));
  private reactionCount = 0;

  hear(event: Event): void {
    if (event.type === 'welcome') this.add(event.chat ?? []);
    if (event.type === 'chat') {
      this.add([event]);
      if (this.hears(event.from)) this.unread.value = true;
    }
    if (event.type === 'reaction' && this.hears(event.from)) {
      const key = this.reactionCount++;
      this.reactions.value = [...this.reactions.value, { ...event, key }].slice(-shownReactions);
      setTimeout(() => {
        this.reactions.value = this.reactions.value.filter((other) => other.key !== key);
      }, reactionMs);
    }
  }

  mute(...ids: string[]): void {
    this.muted.value = ids;
  }

  private hears({ id }: Speaker): boolean {
    return !quiet.value && !this.muted.value.includes(id);
  }

  /** A welcome repeats lines that the page heard before it reconnected. */
  private add(lines: Chat[]): void {
    const all = new Map([...this.heard.value, ...lines].map((line) => [keyOf(line), line]));
    this.heard.value = [...all].map(([key, line]) => ({ ...line, key })).slice(-keptLines);
  }
}
