import { render } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { fan } from '../../board/fan';
import type { Box } from '../../board/layout';
import type { Table } from '../../board/table';
import type { Board, Moment } from '../../protocol';
import { asMoves, pilesOf } from '../../rules/move';
import type { Pile } from '../../rules/pile';
import { fromBoard, numbered } from '../../rules/position';
import { arrow } from './arrow';
import './moveMarks.css';

/** Draws a moment's two moves over a table that shows its board, for as long as there is a moment. */
export function useMoveMarks(table?: Table, board?: Board, moment?: Moment): void {
  useLayoutEffect(() => {
    if (!table || !board || !moment) return;
    const layer = table.root.appendChild(document.createElement('div'));
    const boxesOf = (written: string) => {
      const [move = 'draw'] = asMoves([written]);
      return pilesOf(numbered(fromBoard(board), move)).flatMap((pile) => topBox(table, pile) ?? []);
    };
    table.onChange = () => {
      const [played, better] = [boxesOf(moment.played), boxesOf(moment.better)];
      // The tags of one card, or of neighbours on a small screen, lie one above the other.
      const [a, b] = [played[0], better[0]];
      const crowded = a && b && Math.abs(a.x - b.x) < 70 && Math.abs(a.y - b.y) < 20;
      const playedHigher = a && b && a.y <= b.y;
      render(
        <svg class="move-marks" aria-hidden="true">
          <Mark kind="played" boxes={played} />
          <Mark kind="better" boxes={better} />
          <Tag kind="played" boxes={played} frame={table.root} lift={crowded && playedHigher ? 20 : 0} />
          <Tag kind="better" boxes={better} frame={table.root} lift={crowded && !playedHigher ? 20 : 0} />
        </svg>,
        layer,
      );
    };
    table.onChange();
    return () => {
      table.onChange = () => {};
      layer.remove();
    };
  }, [table, board, moment]);
}

function topBox({ layout, piles }: Table, pile: Pile): Box | undefined {
  return layout && fan(layout, pile, Math.max(1, piles.get(pile)?.length ?? 0)).at(-1);
}

interface MarkProps {
  kind: 'played' | 'better';
  boxes: Box[];
}

/** A ring round the card that moves, and an arrow to where it goes. */
function Mark({ kind, boxes: [from, to] }: MarkProps) {
  if (!from) return null;
  const gap = kind === 'played' ? 1 : 4;
  return (
    <g class={kind}>
      <rect x={from.x - gap} y={from.y - gap} width={from.width + 2 * gap} height={from.height + 2 * gap} rx={6} />
      {to && ['halo', 'arrow'].map((part) => <path key={part} class={part} d={arrow(from, to)} />)}
    </g>
  );
}

interface TagProps extends MarkProps {
  /** What the tag must stay within. */
  frame: HTMLElement;
  lift: number;
}

/** A move's name, at the foot of its card. */
function Tag({ kind, boxes: [from], frame, lift }: TagProps) {
  if (!from) return null;
  const x = Math.min(Math.max(29, from.x + from.width / 2), frame.clientWidth - 29);
  const y = Math.min(from.y + from.height + 4, frame.clientHeight - 10) - lift;
  return (
    <g class={kind}>
      <rect class="tag" x={x - 28} y={y - 9} width={56} height={18} rx={9} />
      <text x={x} y={y + 4} text-anchor="middle">
        {kind === 'played' ? 'Played' : 'Better'}
      </text>
    </g>
  );
}
