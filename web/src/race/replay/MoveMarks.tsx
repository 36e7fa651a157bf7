import { render } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { fan } from '../../board/fan';
import type { Box } from '../../board/layout';
import type { Table } from '../../board/table';
import type { Board, Moment } from '../../protocol';
import { asMoves, ends, isTransfer } from '../../rules/move';
import { type Pile, STOCK } from '../../rules/pile';
import { fromBoard, numbered } from '../../rules/position';

/** Draws a moment's two moves over a table that shows its board, for as long as there is a moment. */
export function useMoveMarks(table?: Table, board?: Board, moment?: Moment): void {
  useLayoutEffect(() => {
    if (!table || !board || !moment) return;
    const layer = table.root.appendChild(document.createElement('div'));
    const boxesOf = (written: string) => {
      const [move = 'draw'] = asMoves([written]);
      const piles = isTransfer(move) ? ends(numbered(fromBoard(board), move)) : ([STOCK] as const);
      return piles.flatMap((pile) => topBox(table, pile) ?? []);
    };
    table.onChange = () =>
      render(
        <svg class="move-marks" aria-hidden="true">
          <Mark kind="played" boxes={boxesOf(moment.played)} />
          <Mark kind="better" boxes={boxesOf(moment.better)} />
        </svg>,
        layer,
      );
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

/** A ring round the card that moves, its name, and an arrow to where it goes. Both moves may be of one card. */
function Mark({ kind, boxes: [from, to] }: { kind: 'played' | 'better'; boxes: Box[] }) {
  if (!from) return null;
  const played = kind === 'played';
  const gap = played ? 1 : 4;
  const tag = { x: Math.max(25, from.x + from.width / 2), y: from.y + from.height + (played ? -14 : 6) };
  return (
    <g class={kind}>
      <rect x={from.x - gap} y={from.y - gap} width={from.width + 2 * gap} height={from.height + 2 * gap} rx={6} />
      {to && ['halo', 'arrow'].map((part) => <path key={part} class={part} d={arrow(from, to)} />)}
      <rect class="tag" x={tag.x - 24} y={tag.y - 9} width={48} height={18} rx={9} />
      <text x={tag.x} y={tag.y + 4} text-anchor="middle">
        {played ? 'Played' : 'Better'}
      </text>
    </g>
  );
}

function arrow(from: Box, to: Box): string {
  const centre = ({ x, y, width, height }: Box) => [x + width / 2, y + height / 2] as const;
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const angle = Math.atan2(y2 - y1, x2 - x1);
  const barb = (turn: number) => `${x2 - 12 * Math.cos(angle + turn)} ${y2 - 12 * Math.sin(angle + turn)}`;
  return `M${x1} ${y1}L${x2} ${y2}M${barb(0.5)}L${x2} ${y2}L${barb(-0.5)}`;
}
