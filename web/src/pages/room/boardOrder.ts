/**
 * The next order of boards on the page. One passes another only if it is ahead in both the `earlier` and the `present`
 * order of places, so two racers who trade places card by card stay where they are. Newcomers go last.
 */
export function settleOrder(
  shown: readonly string[],
  earlier: readonly string[],
  present: readonly string[],
): string[] {
  const [was, is] = [placesIn(earlier), placesIn(present)];
  const passes = (a: string, b: string) => was(a) < was(b) && is(a) < is(b);
  const order: string[] = [];
  for (const id of withPresent(shown, present)) {
    let at = order.length;
    while (at > 0 && passes(id, order[at - 1] ?? '')) at--;
    order.splice(at, 0, id);
  }
  return order;
}

/** An order without those who have gone, and with newcomers at its end. */
export function withPresent(shown: readonly string[], present: readonly string[]): string[] {
  return [...new Set([...shown.filter((id) => present.includes(id)), ...present])];
}

function placesIn(order: readonly string[]): (id: string) => number {
  const places = new Map(order.map((id, place) => [id, place]));
  return (id) => places.get(id) ?? order.length;
}

/** The pins once a board's is pressed. There are two at most, and a third takes the place of the older. */
export function togglePin(pins: readonly string[], id: string): string[] {
  return pins.includes(id) ? pins.filter((pin) => pin !== id) : [...pins, id].slice(-2);
}
