import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { BoardView } from '../board/BoardView';
import type { Table } from '../board/table';
import type { Board, Rules } from '../protocol';
import { foundationUnder } from '../rules/position';
import { Icon } from '../ui/Icon';
import './boards.css';

interface Props {
  board?: Board;
  rules: Rules;
  /** What a screen reader calls the board. */
  label: string;
  caption: ComponentChildren;
  /** Whom a held board waits for, as `waitsFor` words it. */
  waitsFor?: string;
  onTable?: (table: Table) => void;
  children?: ComponentChildren;
}

/** A board to look at, between a caption and its counts. Those two scale with the tile's font size. */
export function BoardTile({ board, rules, label, caption, waitsFor, onTable, children }: Props) {
  // Preact skips a memoised element, so one player's move doesn't render every other board again.
  const view = useMemo(
    () => board && <BoardView board={board} rules={rules} label={label} onTable={onTable} />,
    [board, label],
  );
  return (
    <div class="board-tile">
      <div class="board-caption">{caption}</div>
      <div class="board-frame felt">
        {view}
        {waitsFor && (
          <p class="board-held">
            <Icon name="pause" /> <span>Waiting for {waitsFor} to draw</span>
          </p>
        )}
      </div>
      <p class="board-facts">{board && <Facts board={board} rules={rules} />}</p>
      {children}
    </div>
  );
}

function Facts({ board, rules }: { board: Board; rules: Rules }) {
  const empty = board.tableau.filter((column) => column.length === 0).length;
  return (
    <>
      <span>
        <b class="numeric">{board.stock}</b> in stock
      </span>{' '}
      <span>
        Pass <b class="numeric">{board.pass}</b> of {rules.passes}
      </span>{' '}
      <span class={empty ? 'some' : ''}>
        <b class="numeric">{empty}</b> empty {empty === 1 ? 'column' : 'columns'}
      </span>
    </>
  );
}

export function cardsHome(board: Board): number {
  return board.foundations.reduce((sum, top) => sum + foundationUnder(top).length, 0);
}
