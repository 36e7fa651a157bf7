import type { Pile } from '../rules/position';
import { ASPECT, type Face, SHOWS } from './faces';
import type { Box, Layout } from './layout';

/** Where one card lies, and which face can be read there. */
export interface Spot extends Box {
  readonly face: Face;
  /** Wholly under another card. */
  readonly buried: boolean;
}

/** Room at the old end of the waste for the button that shows the rest of it. */
export const MORE = 30;

/** The face for a card of this width that nothing covers. */
export function wholeFace(layout: Layout, width: number): Face {
  return { design: layout.design === 'tile' && width > layout.card ? 'large' : layout.design };
}

function spot(x: number, y: number, width: number, face: Face, buried = false): Spot {
  return { x: Math.round(x), y: Math.round(y), width, height: Math.round(width * ASPECT), face, buried };
}

/** The face for a card of which the top `step` pixels show: the index shrinks to stay whole. */
function coveredFace(whole: Face, width: number, step: number): Face {
  const design = whole.design === 'edge' ? 'large' : whole.design;
  if (step >= SHOWS[design].top * width - 0.5) return whole;
  return { design: 'large', top: Math.min(SHOWS.large.top, Math.floor((30 * step) / width) / 30) };
}

function column(layout: Layout, area: Box, count: number): Spot[] {
  const whole = wholeFace(layout, layout.card);
  const needed = SHOWS[layout.design].top * layout.card;
  const roomy = layout.design === 'large' ? needed * 1.05 : needed;
  const step = Math.min(Math.round(roomy), (area.height - Math.round(layout.card * ASPECT)) / Math.max(1, count - 1));
  const covered = coveredFace(whole, layout.card, step);
  return Array.from({ length: count }, (_, i) =>
    spot(area.x, area.y + i * step, layout.card, i < count - 1 ? covered : whole),
  );
}

function waste(layout: Layout, area: Box, count: number): Spot[] {
  const down = layout.wasteDown;
  const width = down ? area.width : Math.round(area.height / ASPECT);
  const whole = wholeFace(layout, width);
  const shows = SHOWS[layout.design === 'classic' ? 'classic' : 'large'];
  const step = Math.round(width * (down ? Math.min(shows.top, 0.4) : shows.side));
  const covered: Face = down
    ? coveredFace(whole, width, step)
    : whole.design === 'classic'
      ? whole
      : { design: 'edge' };
  const room = down ? area.height - Math.round(width * ASPECT) : area.width - width;
  const fitting = (count - 1) * step <= room ? count : Math.max(1, Math.floor((room - MORE) / step) + 1);
  const hidden = count - fitting;
  const start = layout.wasteAtEnd || hidden > 0 ? room - (fitting - 1) * step : 0;
  return Array.from({ length: count }, (_, i) => {
    const along = start + Math.max(0, i - hidden) * step;
    const face = i < count - 1 ? covered : whole;
    return spot(area.x + (down ? 0 : along), area.y + (down ? along : 0), width, face, i < hidden);
  });
}

/** Where the cards of a pile lie, from bottom to top. */
export function fan(layout: Layout, pile: Pile, count: number): Spot[] {
  const area = layout.areas.get(pile);
  if (!area) return [];
  if (pile === 'w') return waste(layout, area, count);
  if (pile[0] === 't') return column(layout, area, count);
  const face = wholeFace(layout, area.width);
  return Array.from({ length: count }, (_, i) => spot(area.x, area.y, area.width, face, i < count - 2));
}
