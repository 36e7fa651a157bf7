import type { Size } from '../../ui/useSize';

/** What a cell needs: a least width and a greatest, in its own heights, and a greatest height in pixels. */
export interface CellShape {
  narrowest: number;
  widest: number;
  tallest: number;
  /** The size of its type, as a share of its height. */
  type: number;
}

/** The grid in which so many cells are tallest, while all of them fit the box. Of equals, it has the fewest columns. */
export function fitGrid(cells: number, box: Size, shape: CellShape) {
  let best = { columns: 1, rows: 1, width: 0, height: 0 };
  for (let columns = 1; columns <= cells; columns++) {
    const rows = Math.ceil(cells / columns);
    const height = Math.floor(Math.min(box.height / rows, box.width / columns / shape.narrowest, shape.tallest));
    const width = Math.floor(Math.min(box.width / columns, height * shape.widest));
    if (height > best.height) best = { columns, rows, width, height };
  }
  return best;
}
