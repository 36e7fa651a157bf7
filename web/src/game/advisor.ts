import { computed, signal } from '@preact/signals';
import { askHint, askOutlook } from '../net/rooms';
import type { Advice } from '../protocol';
import type { Game } from '../rules/game';
import { asMoves, type Move } from '../rules/move';
import { numbered } from '../rules/position';
import { messageOf } from '../ui/toast';
import { adviceFor } from './commentary';
import { hintFor, outlookFor } from './local/advice';
import type { LocalLink } from './local/link';
import type { Seat } from './seat';

type Finding = Pick<Advice, 'found' | 'moves' | 'reasons'>;

interface Answer {
  readonly game: Game;
  readonly text: string;
  readonly move?: Move;
}

/** Asks the server's solver about the game. An answer lasts until the next move. */
export class Advisor {
  private readonly answer = signal<Answer | undefined>(undefined);
  private asking = false;
  readonly current = computed(() => (this.answer.value?.game === this.seat.game.value ? this.answer.value : undefined));

  constructor(
    private readonly seat: Seat,
    private readonly local?: LocalLink,
  ) {}

  hint(): void {
    const known = this.current.peek();
    // Showing the same hint again must not count as another one.
    if (known?.move) this.answer.value = { ...known };
    else {
      void this.ask(askHint, hintFor, 'Looking for a move…', ({ found, moves, reasons }, { position }) => {
        const [move] = asMoves(moves);
        return found && move
          ? { text: `Hint: ${adviceFor(position, move)} ${reasons?.[0] ?? ''}`, move: numbered(position, move) }
          : { text: 'No useful move found.' };
      });
    }
  }

  outlook(): void {
    void this.ask(askOutlook, outlookFor, 'Looking for a win…', ({ found }) => ({
      text: found ? 'Yes, this game can still be won.' : 'No win found from here, though there may be one.',
    }));
  }

  dismiss(): void {
    this.answer.value = undefined;
  }

  private async ask(
    askRoom: (code: string) => Promise<Finding>,
    askLocal: (link: LocalLink) => Promise<Finding>,
    meanwhile: string,
    read: (finding: Finding, game: Game) => Omit<Answer, 'game'>,
  ): Promise<void> {
    const { seat, local } = this;
    const game = seat.game.peek();
    if (!game || this.asking || !seat.playing.peek()) return;
    if (seat.link.status.peek() !== 'online') {
      this.answer.value = { game, text: 'That needs the server. Ask again when you are back online.' };
      return;
    }
    this.asking = true;
    this.answer.value = { game, text: meanwhile };
    try {
      await seat.saved();
      if (seat.game.peek() !== game) return;
      this.answer.value = { game, ...read(await (local ? askLocal(local) : askRoom(seat.link.code)), game) };
    } catch (error) {
      this.answer.value = { game, text: messageOf(error) };
    } finally {
      this.asking = false;
    }
  }
}
