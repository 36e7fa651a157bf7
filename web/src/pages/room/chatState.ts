import { computed, signal } from '@preact/signals';
import type { Chat, Event, Reaction, Speaker } from '../../protocol';
import { storedSignal } from '../../ui/storedSignal';

const keptLines = 200;
const shownReactions = 6;
const reactionMs = 3000;

/** Silences all chat and reactions, in every room. */
export const allMuted = storedSignal<boolean>('quiet', false);

const keyOf = ({ from, at, text }: Chat) => `${at} ${from.id} ${text}`;

/** A room's chat and reactions, less those that this reader has muted. */
export class ChatState {
  /** The ids of muted speakers. A spectator without a name can only react, and has no id. */
  readonly muted = signal<readonly string[]>([]);
  readonly reactions = signal<readonly (Reaction & { key: number })[]>([]);
  /** Whether a line has come since the chat was last in sight. */
  readonly unread = signal(false);
  /** What the reader has typed and not sent. It lives here, because each phase of a race has a chat box of its own. */
  readonly draft = signal('');
  /** True for an instant after a chat box that had the focus is taken away, so that the next one can take it. */
  interrupted = false;
  private readonly received = signal<readonly (Chat & { key: string })[]>([]);
  readonly lines = computed(() => this.received.value.filter(({ from }) => this.isAudible(from)));
  private reactionCount = 0;

  handle(event: Event): void {
    if (event.type === 'welcome') this.add(event.chat ?? []);
    if (event.type === 'chat') {
      this.add([event]);
      if (this.isAudible(event.from)) this.unread.value = true;
    }
    if (event.type === 'reaction' && this.isAudible(event.from)) {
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

  private isAudible({ id }: Speaker): boolean {
    return !allMuted.value && !this.muted.value.includes(id);
  }

  /** Adds lines without duplicates, because a welcome repeats those that the page had before it reconnected. */
  private add(lines: Chat[]): void {
    const all = new Map([...this.received.value, ...lines].map((line) => [keyOf(line), line]));
    this.received.value = [...all].map(([key, line]) => ({ ...line, key })).slice(-keptLines);
  }
}
