import type { Board } from '../../protocol';
import { deal, dealtBoard } from '../../rules/deal';
import { asMoves } from '../../rules/move';
import { fromBoard, home, play, toBoard } from '../../rules/position';
import { USUAL_VARIANT } from '../../rules/variant';
import recorded from './demoRace.json' with { type: 'json' };

export const demoRules = USUAL_VARIANT.rules;

export interface DemoLane {
  label: string;
  home: number;
  board: () => Board;
}

/** The games that the three bots play on one deal, as they stand after each step of the demo. The first bot wins. */
export function demoRace(): { steps: number; at: (step: number) => DemoLane[] } {
  const layout = deal(demoRules, recorded.seed);
  const dealt = fromBoard(dealtBoard(demoRules, layout), layout.stock);
  const games = recorded.games.map(({ label, moves }) => {
    const positions = [dealt];
    for (const move of asMoves(moves.split(' '))) positions.push(play(positions.at(-1) ?? dealt, move));
    return { label, positions };
  });
  const steps = (games[0]?.positions.length ?? 1) - 1;
  const at = (step: number) =>
    games.map(({ label, positions }, i) => {
      // The bots open alike, so the rivals hurry and dawdle by turns, as people do.
      const lead = i && 16 * Math.sin(step / (14 + 7 * i));
      const position = positions[Math.min(positions.length - 1, Math.round(step + lead))] ?? dealt;
      return { label, home: home(position), board: () => toBoard(position) };
    });
  return { steps, at };
}
