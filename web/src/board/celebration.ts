import { RANKS } from '../rules/card';
import type { Look } from '../ui/look';
import { ASPECT } from './faces';
import { pictureOf } from './picture';

const SPIN_MS = 3400;

/**
 * A whole pack bursts from the middle of the board into a turning ring, and scatters. It lies just above the board, so
 * it passes behind the result and leaves with the table.
 */
export function celebrate(board: HTMLElement, look: Look): void {
  const { clientWidth, clientHeight } = board;
  const overlay = document.createElement('div');
  board.after(overlay);
  overlay.className = 'celebration';
  overlay.setAttribute('aria-hidden', 'true');
  const radius = Math.min(clientWidth, clientHeight) * 0.41;
  const width = Math.round(radius * 0.3);
  const height = Math.round(width * ASPECT);
  overlay.style.setProperty('--card', `${width}px`);
  overlay.style.setProperty('--card-height', `${height}px`);
  const away = Math.hypot(clientWidth, clientHeight) * 0.6;
  const names = [...'SHCD'].flatMap((suit) => [...RANKS].map((r) => r + suit));
  const flights = names.map((name, i) => {
    const card = overlay.appendChild(document.createElement('div'));
    card.className = 'card';
    card.append(pictureOf(name, { width, height, face: { design: 'classic' } }, look));
    const at = (turn: number, out: number, scale: number) =>
      `translate(-50%,-50%) rotate(${turn + (i * 360) / names.length}deg) translateY(${-out}px) scale(${scale})`;
    const frames = [
      { transform: at(-200, 0, 0), easing: 'cubic-bezier(.2,.7,.4,1)' },
      { transform: at(0, radius, 1), offset: 0.3 },
      { transform: at(50, radius, 1), offset: 0.72, easing: 'cubic-bezier(.5,0,.9,.5)' },
      { transform: at(150, away, 1.5) },
    ];
    return card.animate(frames, { duration: SPIN_MS, delay: i * 12, fill: 'both' }).finished;
  });
  void Promise.allSettled(flights).then(() => overlay.remove());
}
