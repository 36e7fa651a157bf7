import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { look } from '../../ui/look';
import { useSize } from '../../ui/useSize';
import { type CellShape, fitGrid } from './fit';
import { largeField } from './frame';
import './list.css';

const glide = { duration: 450, easing: 'ease-in-out' };
/** Where the width sets the size of the type, rows grow by up to this much to fill the height. */
const stretch = 1.45;
/** A hundred items in flight at once would be a blur, and more than a weak computer can draw. */
const glidingInLargeField = 10;

interface Props {
  label: string;
  /** A ranked list reads down its columns, and its items glide when they change places. */
  ranked?: boolean;
  /** The items' ids, in the order of the children. */
  ids: readonly string[];
  /** Room is kept for this many items, so that every page of a table has the same grid. */
  least?: number;
  /** Its `tallest` is in the stage's em. */
  shape: CellShape;
  children: ComponentChildren;
}

/** A list that fills its box and never scrolls: the more items, the more columns and the smaller the type. */
export function FittedList({ label, ranked, ids, least = 0, shape, children }: Props) {
  const [box, size] = useSize<HTMLDivElement>();
  const em = useRef({ size, pixels: 0 });
  if (box.current && em.current.size !== size) {
    em.current = { size, pixels: Number.parseFloat(getComputedStyle(box.current).fontSize) };
  }
  const grid = fitGrid(Math.max(least, ids.length), size, { ...shape, tallest: shape.tallest * em.current.pixels });
  const before = useRef(ids);
  useLayoutEffect(() => {
    const items = box.current?.firstElementChild?.children;
    if (ranked && items && !look.peek().reducedMotion) glideItems(items, before.current, ids, grid.rows);
    before.current = ids;
  }, [ids.join()]);
  const style = {
    '--rows': grid.rows,
    '--cell-width': `${grid.width}px`,
    '--cell-height': `${Math.floor(Math.min(grid.height * stretch, size.height / grid.rows))}px`,
    '--type': `${grid.height * shape.type}px`,
    width: `${grid.columns * grid.width}px`,
  };
  return (
    <div ref={box} class="fitted">
      <ol class={`plain-list ${ranked ? 'ranked' : 'gathered'}`} aria-label={label} style={style}>
        {children}
      </ol>
    </div>
  );
}

/** Cells are all one size, so nothing is measured. An item that changes column fades in, and crosses no others. */
function glideItems(items: HTMLCollection, before: readonly string[], after: readonly string[], rows: number): void {
  const gliding = after.length > largeField ? after.slice(0, glidingInLargeField) : after;
  for (const [to, id] of gliding.entries()) {
    const from = before.indexOf(id);
    if (from < 0 || from === to) continue;
    const sameColumn = Math.floor(from / rows) === Math.floor(to / rows);
    const keyframes = sameColumn ? { transform: [`translateY(${(from - to) * 100}%)`, 'none'] } : { opacity: [0, 1] };
    items[to]?.animate(keyframes, glide);
  }
}
