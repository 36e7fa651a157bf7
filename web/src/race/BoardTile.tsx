import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { BoardView } from '../board/BoardView';
import type { Board, Rules } from '../protocol';
import { foundationUnder } from '../rules/position';
import './boards.css';

interface Props {
  board?: Board;
  rules: Rules;
  /** What a screen reader calls the board. */
  label: string;
  caption: ComponentChildren;
  children?: ComponentChildren;
}

/** A board to look at, under a caption. */
export function BoardTile({ board, rules, label, caption, children }: Props) {
  // Preact skips a memoised element, so one player's move doesn't render every other board again.
  const view = useMemo(() => board && <BoardView board={board} rules={rules} label={label} />, [board, label]);
  return (
    <div class="board-tile">
      <div class="board-caption">{caption}</div>
      <div class="board-frame felt">{view}</div>
      {children}
    </div>
  );
}

export function cardsHome(board: Board): number {
  return board.foundations.reduce((sum, top) => sum + foundationUnder(top).length, 0);
}
