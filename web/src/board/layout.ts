import { columnAt, foundationAt, type Pile, STOCK, WASTE } from '../rules/pile';
import type { Look } from '../ui/look';
import { ASPECT, MIN_VISIBLE } from './faces';
import type { Dimensions } from './scene';

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Where the piles lie. It depends on no card, so nothing jumps about during a game. */
export interface Layout {
  /** The width of a card, and of those in the stock and the waste, which may be larger. */
  readonly card: number;
  readonly stock: number;
  readonly design: keyof typeof MIN_VISIBLE;
  /** How much of a covered card shows in a column that has room to spare. */
  readonly columnStep: number;
  /** The room that each pile may fill. */
  readonly areas: ReadonlyMap<Pile, Box>;
  /** A band behind foundations that lie at the side, where they could be taken for columns. */
  readonly tray: Box | undefined;
  /** A tall, narrow table has room for more than one row of waste. */
  readonly wasteRows: number;
  /** The waste fans downward rather than to the right. */
  readonly wasteDown: boolean;
  /** The waste's top card stays at the far end of its area, by the stock. */
  readonly wasteAtEnd: boolean;
}

/** The fewest pixels of a covered card that must show for its index to be read. */
export const MIN_STEP = 13;
/** How much of an upper row of waste shows, as a share of a card's width. */
export const WASTE_ROW = 0.9;
const MIN_TOUCH_SIZE = 44;
const LARGE_BELOW = 72;
const TILE_BELOW = 31;

/**
 * "stacked" has the foundations above the columns and the waste below. "beside" moves the foundations to one side,
 * and "flanked" also moves the waste to the other.
 */
type Arrangement = 'stacked' | 'beside' | 'flanked';

// An arrangement that shows more of the waste wins unless its cards are much smaller.
const PREFERENCE: Record<Arrangement, number> = { stacked: 1, beside: 0.92, flanked: 0.8 };

interface Request {
  readonly width: number;
  readonly height: number;
  readonly dimensions: Dimensions;
  readonly look: Pick<Look, 'faces' | 'leftHanded' | 'touch'>;
  /** A board that is only looked at needs neither room for thumbs nor for the tallest column. */
  readonly playable: boolean;
}

function designFor(card: number, { look, playable }: Request): Layout['design'] {
  // A finger needs a deeper strip of each card than a mouse does, and the large index fills it.
  const roomForClassic = card >= LARGE_BELOW && !(playable && look.touch);
  if (look.faces === 'classic' || (look.faces === 'auto' && roomForClassic)) return 'classic';
  return card < TILE_BELOW ? 'tile' : 'large';
}

/** An upright table has height to spare, so its columns spread as far as lets them grow by two cards unsqueezed. */
function columnStepFor(request: Request, design: Layout['design'], card: number, depth: number): number {
  const readable = MIN_VISIBLE[design].top * card * (design === 'large' ? 1.05 : 1);
  if (!request.playable || request.height <= request.width) return Math.round(readable);
  const enough = Math.min(card, Math.max(MIN_TOUCH_SIZE, card * 0.85));
  const fitting = (depth - Math.round(card * ASPECT)) / (request.dimensions.rows + 1);
  return Math.round(Math.max(readable, Math.floor(Math.min(enough, fitting))));
}

/** Lays the table out with cards of one width, or returns nothing when they don't fit. */
function arrange(request: Request, arrangement: Arrangement, card: number): Layout | undefined {
  const { width, height, dimensions, look, playable } = request;
  const design = designFor(card, request);
  const tall = Math.round(card * ASPECT);
  const gap = card < TILE_BELOW ? 1 : Math.round(card * (card < LARGE_BELOW ? 0.05 : 0.1));
  const space = Math.max(playable ? 6 : 3, Math.round(card * 0.14));
  const margin = card < LARGE_BELOW ? Math.max(2, gap) : space;
  const [innerWidth, innerHeight] = [width - 2 * margin, height - 2 * margin];
  const stock = playable ? Math.max(card, MIN_TOUCH_SIZE) : card;
  const stockTall = Math.round(stock * ASPECT);

  const count = 4 * dimensions.decks;
  const stacked = arrangement === 'stacked';
  const flanked = arrangement === 'flanked';
  const fitting = Math.floor(stacked ? (innerWidth + gap) / (card + gap) : (innerHeight + gap) / (tall + gap));
  if (fitting < 1) return undefined;
  const lines = Math.ceil(count / fitting);
  const across = stacked ? Math.ceil(count / lines) : lines;
  const left = stacked ? 0 : across * (card + gap) + Math.max(space, Math.round(card * 0.3));
  const right = flanked ? stock + gap + space : 0;
  const above = stacked ? lines * (tall + gap) - gap + space : 0;
  const below = flanked ? 0 : stockTall + space;

  const spare = innerWidth - left - right - card;
  const pitch = Math.min(spare / (dimensions.columns - 1), card * 1.24);
  const depth = innerHeight - above - below;
  const strip = card * MIN_VISIBLE[design === 'classic' ? 'classic' : 'large'].top;
  const tallest = playable ? (dimensions.rows + 11) * MIN_STEP : 0;
  if (pitch < card + gap || depth < tall + Math.max((dimensions.rows + 2) * strip, tallest)) return undefined;

  const rowStep = Math.round(stock * WASTE_ROW);
  const comfortable = tall + Math.max(tallest, (dimensions.rows + 4) * Math.max(strip, 26));
  const upperRows = stacked && playable && design !== 'classic' ? Math.floor((depth - comfortable) / rowStep) : 0;
  const wasteRows = 1 + Math.max(0, Math.min(card < LARGE_BELOW ? 3 : 2, upperRows));
  const raised = (wasteRows - 1) * rowStep;

  const span = pitch * (dimensions.columns - 1) + card;
  const start = (width - left - span - right) / 2;
  const areas = new Map<Pile, Box>();
  const put = (pile: Pile, x: number, y: number, w: number, h: number) =>
    areas.set(pile, { x: Math.round(x), y: Math.round(y), width: Math.round(w), height: h });
  const mirrored = (x: number, w: number) => (look.leftHanded ? width - x - w : x);

  const first = mirrored(start + left, span);
  for (let i = 0; i < dimensions.columns; i++)
    put(columnAt(i), first + i * pitch, margin + above, card, depth - raised);

  const floor = height - margin - stockTall;
  if (flanked) {
    const x = mirrored(start + left + span + right - stock, stock);
    put(WASTE, x, margin, stock, floor - space - margin);
    put(STOCK, x, floor, stock, stockTall);
  } else {
    const row = stacked ? Math.min(innerWidth, Math.max(span, 8 * (stock + gap))) : span;
    const x = stacked ? (width - row) / 2 : start + left;
    put(WASTE, mirrored(x, row - stock - space), floor - raised, row - stock - space, stockTall + raised);
    put(STOCK, mirrored(x + row - stock, stock), floor, stock, stockTall);
  }

  const step = stacked
    ? Math.min(pitch, (Math.max(span, across * (card + gap) - gap) - card) / (across - 1))
    : card + gap;
  const block = step * (across - 1) + card;
  const corner = stacked ? (width - block) / 2 : mirrored(start, block);
  for (let i = 0; i < count; i++) {
    put(foundationAt(i), corner + (i % across) * step, margin + Math.floor(i / across) * (tall + gap), card, tall);
  }
  const rim = Math.max(4, card * 0.14);
  const tray = stacked ? undefined : { x: corner - rim, y: 0, width: block + 2 * rim, height };
  const columnStep = columnStepFor(request, design, card, depth - raised);
  return {
    card,
    stock,
    design,
    columnStep,
    areas,
    tray,
    wasteRows,
    wasteDown: flanked,
    wasteAtEnd: flanked || !look.leftHanded,
  };
}

function largest(request: Request, arrangement: Arrangement): Layout | undefined {
  for (let card = Math.floor(request.width / request.dimensions.columns); card >= 6; card--) {
    const layout = arrange(request, arrangement, card);
    if (layout) return layout;
  }
  return undefined;
}

/** The layout with the largest cards, or nothing for a board with no room at all. */
export function layOut(request: Request): Layout | undefined {
  let best: Layout | undefined;
  let score = 0;
  for (const arrangement of ['stacked', 'beside', 'flanked'] as const) {
    const layout = largest(request, arrangement);
    if (!layout || layout.card * PREFERENCE[arrangement] <= score) continue;
    best = layout;
    score = layout.card * PREFERENCE[arrangement];
  }
  // A window too low for the tallest column gets the layout of a board that is only looked at.
  const cramped = request.playable && (best?.card ?? 0) < 18;
  return cramped ? layOut({ ...request, playable: false }) : best;
}

export function contains(box: Box, x: number, y: number): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

export function overlap(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}
