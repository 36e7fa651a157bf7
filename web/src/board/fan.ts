import { isColumn, type Pile, WASTE } from '../rules/pile';
import { ASPECT, type Face, MIN_VISIBLE } from './faces';
import { type Box, type Layout, WASTE_ROW } from './layout';

/** Where one card lies, and which face can be read there. */
export interface Spot extends Box {
  readonly face: Face;
  /** Whether another card covers this one completely. */
  readonly buried: boolean;
  /** Which row the card is in, when the waste has several. */
  readonly row?: number;
}

/** Room at the old end of the waste for the button that shows the rest of it. */
export const MORE_BUTTON_SIZE = 30;

const EDGE: Face = { design: 'edge' };

type WholeFace = { design: Layout['design'] };

/** The face for a card of this width that nothing covers. */
export function wholeFace(layout: Layout, width: number): WholeFace {
  return { design: layout.design === 'tile' && width > layout.card ? 'large' : layout.design };
}

function spot(x: number, y: number, width: number, face: Face, buried = false): Spot {
  return { x: Math.round(x), y: Math.round(y), width, height: Math.round(width * ASPECT), face, buried };
}

/** The face for a card of which the top `step` pixels show: the index shrinks to stay whole, or grows into the room. */
function coveredFace(whole: WholeFace, width: number, step: number): Face {
  const needed = MIN_VISIBLE[whole.design].top * width;
  // Much more of a large face than its index is a sliver of a picture. Two depths keep the bitmaps few.
  if (whole.design === 'large' && step >= 0.6 * width) return { design: 'strip', top: step >= 0.8 * width ? 0.8 : 0.6 };
  if (step >= needed - 0.5) return whole;
  return { design: 'strip', top: Math.floor((30 * step) / width) / 30 };
}

function column(layout: Layout, area: Box, count: number): Spot[] {
  const whole = wholeFace(layout, layout.card);
  const step = Math.min(layout.columnStep, (area.height - Math.round(layout.card * ASPECT)) / Math.max(1, count - 1));
  const covered = coveredFace(whole, layout.card, step);
  return Array.from({ length: count }, (_, i) =>
    spot(area.x, area.y + i * step, layout.card, i < count - 1 ? covered : whole),
  );
}

/** The waste in one line, which keeps its newest cards in sight. */
function wasteLine(layout: Layout, area: Box, count: number): Spot[] {
  const { wasteDown: down, stock: width } = layout;
  const whole = wholeFace(layout, width);
  const shows = MIN_VISIBLE[whole.design];
  const step = Math.round(width * (down ? Math.min(shows.top, 0.4) : shows.side));
  const covered: Face = down ? coveredFace(whole, width, step) : whole.design === 'classic' ? whole : EDGE;
  const room = down ? area.height - Math.round(width * ASPECT) : area.width - width;
  const fitting = (count - 1) * step <= room ? count : Math.max(1, Math.floor((room - MORE_BUTTON_SIZE) / step) + 1);
  const hidden = count - fitting;
  const start = layout.wasteAtEnd || hidden > 0 ? room - (fitting - 1) * step : 0;
  return Array.from({ length: count }, (_, i) => {
    const along = start + Math.max(0, i - hidden) * step;
    const face = i < count - 1 ? covered : whole;
    return spot(area.x + (down ? 0 : along), area.y + (down ? along : 0), width, face, i < hidden);
  });
}

/** The waste in rows, like lines of text: a full row moves up, and the newest card is in the lowest. */
function wasteRows(layout: Layout, area: Box, count: number): Spot[] {
  const width = layout.stock;
  const whole = wholeFace(layout, width);
  const step = Math.round(width * MIN_VISIBLE.large.side);
  const perRow = Math.max(1, Math.floor((area.width - width - MORE_BUTTON_SIZE) / step) + 1);
  const left = area.x + area.width - width - (perRow - 1) * step;
  const rows = Math.ceil(count / perRow);
  const hidden = Math.max(0, rows - layout.wasteRows) * perRow;
  return Array.from({ length: count }, (_, i) => {
    const at = Math.max(i, hidden);
    const row = Math.floor(at / perRow);
    const shift = row === rows - 1 && layout.wasteAtEnd ? rows * perRow - count : 0;
    const y = area.y + (layout.wasteRows - rows + row) * Math.round(width * WASTE_ROW);
    const x = left + ((at % perRow) + shift) * step;
    return { ...spot(x, y, width, i < count - 1 ? EDGE : whole, i < hidden), row: Math.floor(i / perRow) };
  });
}

/** Where the cards of a pile lie, from bottom to top. */
export function fan(layout: Layout, pile: Pile, count: number): Spot[] {
  const area = layout.areas.get(pile);
  if (!area) return [];
  if (pile === WASTE) return (layout.wasteRows > 1 ? wasteRows : wasteLine)(layout, area, count);
  if (isColumn(pile)) return column(layout, area, count);
  const face = wholeFace(layout, area.width);
  return Array.from({ length: count }, (_, i) => spot(area.x, area.y, area.width, face, i < count - 2));
}
