import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Board, Rules } from '../protocol';
import { look } from '../ui/look';
import { sceneOf } from './scene';
import { Table } from './table';

interface Props {
  board: Board;
  rules: Rules;
  label?: string;
  /** Is handed the table once, in order to draw over it. */
  onTable?: (table: Table) => void;
}

/**
 * A board to look at, which animates from each position to the next. It fills
 * its parent's width, and its height where the parent has one; else it is 4:3.
 */
export function BoardView({ board, rules, label = 'Board', onTable }: Props) {
  const root = useRef<HTMLElement>(null);
  const table = useRef<Table | null>(null);
  useLayoutEffect(() => {
    table.current = root.current && new Table(root.current, false);
    if (table.current) onTable?.(table.current);
    return () => table.current?.close();
  }, []);
  const chosen = look.value;
  useLayoutEffect(() => table.current?.configure(rules, chosen), [rules.decks, rules.columns, rules.rows, chosen]);
  useLayoutEffect(() => table.current?.show(sceneOf(board, rules)), [board, rules.passes]);
  return <figure ref={root} class="board felt viewed" aria-label={label} />;
}
