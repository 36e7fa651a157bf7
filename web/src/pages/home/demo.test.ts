import { expect, test } from '@playwright/test';
import { deal, dealtBoard } from '../../rules/deal';
import { asMoves } from '../../rules/move';
import { fromBoard, legalMoves, numbered, play } from '../../rules/position';
import { demoRace, demoRules } from './demo';
import recorded from './demoRace.json' with { type: 'json' };

test('every move of the demo is legal', () => {
  const layout = deal(demoRules, recorded.seed);
  for (const { moves } of recorded.games) {
    let position = fromBoard(dealtBoard(demoRules, layout), layout.stock);
    for (const move of asMoves(moves.split(' '))) {
      const before = position;
      expect(legalMoves(demoRules, before).map((legal) => numbered(before, legal))).toContain(numbered(before, move));
      position = play(before, move);
    }
  }
});

test('in the demo nobody goes backwards, each bot leads for a while, and only the first clears', () => {
  const { steps, at } = demoRace();
  const counts = Array.from({ length: steps + 1 }, (_, step) => at(step).map(({ home }) => home));
  expect(counts.filter((homes, step) => homes.some((home, i) => home < (counts[step - 1]?.[i] ?? 0)))).toEqual([]);
  expect(new Set(counts.map((homes) => homes.indexOf(Math.max(...homes)))).size).toBe(3);
  expect(counts.at(-1)?.map((home) => home === 104)).toEqual([true, false, false]);
});
