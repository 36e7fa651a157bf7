import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Board, Rules } from '../protocol';
import { look } from '../ui/look';
import { sceneOf } from './scene';
import { Table } from './table';

/**
 * A board to look at, which animates from each position to the next. It fills
 * its parent's width, and its height where the parent has one; else it is 4:3.
 */
export function BoardView({ board, rules, label = 'Board' }: { board: Board; rules: Rules; label?: string }) {
  const root = useRef<HTMLElement>(null);
  const table = useRef<Table | null>(null);
  useLayoutEffect(() => {
    table.current = root.current && new Table(root.current, false);
    return () => table.current?.close();
  }, []);
  const chosen = look.value;
  useLayoutEffect(() => table.current?.configure(rules, chosen), [rules.decks, rules.columns, rules.rows, chosen]);
  useLayoutEffect(() => table.current?.show(sceneOf(board, rules)), [board, rules.passes]);
  return <figure ref={root} class="board felt viewed" aria-label={label} />;
}
