import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { look } from '../../ui/look';
import { settleOrder, withPresent } from './boardOrder';

const settleEveryMs = 3000;

/** The racers by place, changing calmly, and never under a hand or a keyboard that is at work in `area`. */
export function useBoardOrder(byPlace: string[], area: RefObject<HTMLElement | null>): string[] {
  const [order, setOrder] = useState(byPlace);
  const present = useRef(byPlace);
  present.current = byPlace;
  useEffect(() => {
    let earlier = present.current;
    let inUse = false;
    const lifetime = new AbortController();
    const use = () => {
      inUse = true;
    };
    for (const type of ['pointermove', 'pointerdown', 'keydown', 'keyup'])
      area.current?.addEventListener(type, use, { signal: lifetime.signal });
    const timer = setInterval(() => {
      const [was, is] = [earlier, present.current];
      if (!inUse) setOrder((shown) => settleOrder(shown, was, is));
      [earlier, inUse] = [is, false];
    }, settleEveryMs);
    return () => {
      lifetime.abort();
      clearInterval(timer);
    };
  }, []);
  return withPresent(order, byPlace);
}

/** Slides the children of a grid from where they were to where they are, whenever `order` changes. */
export function useSlide(grid: RefObject<HTMLElement | null>, order: string): void {
  // This runs while the children still stand in their old order.
  const before = useRef(new Map<Element, DOMRect>());
  const shown = useRef(order);
  if (shown.current !== order) {
    shown.current = order;
    before.current = new Map([...(grid.current?.children ?? [])].map((tile) => [tile, tile.getBoundingClientRect()]));
  }
  useLayoutEffect(() => {
    for (const [tile, from] of look.peek().reducedMotion ? [] : before.current) {
      const to = tile.getBoundingClientRect();
      if (!tile.isConnected || (from.x === to.x && from.y === to.y)) continue;
      const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, 'none'];
      tile.animate({ transform }, { duration: 600, easing: 'ease-in-out' });
    }
    before.current.clear();
  }, [order]);
}
