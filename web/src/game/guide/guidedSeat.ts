import { computed, signal } from '@preact/signals';
import type { Move } from '../../rules/move';
import { stockMove } from '../../rules/position';
import { USUAL_VARIANT } from '../../rules/variant';
import type { LocalGame } from '../local/game';
import type { LocalLink } from '../local/link';
import { readGame } from '../local/store';
import { Seat } from '../seat';
import { fits, SET_UP, stepAfter } from './lesson';

const ID = 'guide';

export const newGuidedGame = (): LocalGame => ({
  id: ID,
  seed: '',
  rules: USUAL_VARIANT.rules,
  setUp: SET_UP,
  turns: [],
  playedMs: 0,
});

/** The guided game as it was left, unless a release has changed the lesson since. */
export function storedGuidedGame(): LocalGame | undefined {
  const game = readGame(ID);
  return JSON.stringify(game?.setUp) === JSON.stringify(SET_UP) ? game : undefined;
}

/** A seat that makes only the lesson's moves, so that the game can't be lost. The step follows from the moves made. */
export class GuidedSeat extends Seat {
  readonly step = computed(() => stepAfter(this.game.value?.steps.length ?? 0));
  /** How many other moves the player has tried at this step. */
  readonly strays = signal(0);

  constructor(link: LocalLink) {
    super(link, () => 'off');
    this.on(() => {
      this.strays.value = 0;
    });
  }

  override play(moves: readonly Move[]): void {
    if (this.allows(moves)) super.play(moves);
  }

  override turnStock(): void {
    const position = this.game.peek()?.position;
    const move = position && stockMove(USUAL_VARIANT.rules, position);
    if (move && this.allows([move])) super.turnStock();
  }

  private allows(moves: readonly Move[]): boolean {
    const allowed = fits(this.step.peek(), moves);
    if (!allowed) this.strays.value++;
    return allowed;
  }
}
