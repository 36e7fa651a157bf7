import type { Box } from '../../board/layout';

const centre = ({ x, y, width, height }: Box) => [x + width / 2, y + height / 2] as const;

/** The path of an arrow from one card's edge, so that its face stays readable, to the centre of another. */
export function arrow(from: Box, to: Box): string {
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const [dx, dy] = [x2 - x1, y2 - y1];
  const inside = Math.min(from.width / 2 / Math.abs(dx), from.height / 2 / Math.abs(dy), 0.5);
  const angle = Math.atan2(dy, dx);
  const barb = (turn: number) => `${x2 - 12 * Math.cos(angle + turn)} ${y2 - 12 * Math.sin(angle + turn)}`;
  return `M${x1 + inside * dx} ${y1 + inside * dy}L${x2} ${y2}M${barb(0.5)}L${x2} ${y2}L${barb(-0.5)}`;
}
