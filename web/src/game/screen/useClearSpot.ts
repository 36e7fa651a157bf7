import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { fan } from '../../board/fan';
import type { Box } from '../../board/layout';
import type { Table } from '../../board/table';
import type { Pile } from '../../rules/pile';

const STEP = 4;
/** What it costs to hide a pixel of a card that is covered anyway, of a pile's top card, and of one that the notice names. */
const COST = { covered: 1, top: 20, named: 1000 };

const overlap = (a: number, aSize: number, b: number, bSize: number) =>
  Math.max(0, Math.min(a + aSize, b + bSize) - Math.max(a, b));

/** The top edge at which a notice hides least of the table, and otherwise the one nearest to where it is. */
function clearest({ layout, piles, root }: Table, notice: Box, named: readonly Pile[]): number {
  if (!layout) return notice.y;
  const cards = [...layout.areas.keys()].flatMap((pile) =>
    fan(layout, pile, piles.get(pile)?.length || 1).map((card, i, { length }) => {
      const cost = COST[i < length - 1 ? 'covered' : named.includes(pile) ? 'named' : 'top'];
      return { ...card, cost: cost * overlap(card.x, card.width, notice.x, notice.width) };
    }),
  );
  let best = { y: notice.y, cost: Infinity };
  for (let y = STEP; y + notice.height < root.clientHeight; y += STEP) {
    const hidden = cards.map((card) => card.cost * overlap(card.y, card.height, y - STEP, notice.height + 2 * STEP));
    const cost = hidden.reduce((sum, part) => sum + part, Math.abs(y - notice.y));
    if (cost < best.cost) best = { y, cost };
  }
  return best.y;
}

/** Slides the notice in a holder up or down after each render, to where it hides least. */
export function useClearSpot(
  holder: RefObject<HTMLElement | null>,
  table: Table | undefined,
  named: readonly Pile[],
): void {
  useLayoutEffect(() => {
    const frame = holder.current;
    const notice = frame?.firstElementChild;
    if (!table || !frame || !(notice instanceof HTMLElement)) return;
    const resizes = new ResizeObserver(() => {
      const [x, y] = [frame.offsetLeft + notice.offsetLeft, frame.offsetTop];
      const box = { x, y, width: notice.offsetWidth, height: notice.offsetHeight };
      frame.style.translate = `0 ${clearest(table, box, named) - y}px`;
    });
    resizes.observe(table.root);
    return () => resizes.disconnect();
  });
}
