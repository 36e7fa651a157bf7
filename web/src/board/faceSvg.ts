import { type Court, type Drawing, drawingOf, type Face, faceKey, HEIGHT, LINE_INK, WIDTH } from './faces';

// A face is an element of the page. Each SVG *image* is a document of its
// own, and Chromium slows every task of a page that has a hundred of them.

function courtMarkup({ box: [x, y, width, height], depth, half }: Court): string {
  const box = `x='${x}' y='${y}' width='${width}' height='${height}'`;
  const paths = half.map(({ d, fill, line }) => {
    const paint = line ? `fill='none' stroke='${LINE_INK}' stroke-width='${line}'` : fill ? `fill='${fill}'` : '';
    return `<path ${paint} d='${d}'/>`;
  });
  const upper = paths.join('');
  return `<svg ${box} viewBox='0 0 390 ${depth}' preserveAspectRatio='none' stroke-linecap='round' stroke-linejoin='round'>${upper}<g transform='rotate(180 195 300)'>${upper}</g></svg><rect ${box} fill='none' stroke='${LINE_INK}' stroke-width='1.2'/>`;
}

function build({ ink, outline, court }: Drawing): Node {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.setAttribute('viewBox', `0 0 ${WIDTH} ${HEIGHT}`);
  svg.setAttribute('preserveAspectRatio', 'none');
  svg.setAttribute('aria-hidden', 'true');
  svg.setAttribute('fill', ink);
  svg.innerHTML = `<path d='${outline}'/>${court ? courtMarkup(court) : ''}`;
  return svg;
}

const originals = new Map<string, Node>();

/** A face to put in a `.card`, which gives it its paper. */
export function faceSvg(name: string, face: Face, fourColours: boolean): Node {
  const key = faceKey(name, face, fourColours);
  const original = originals.get(key) ?? build(drawingOf(name, face, fourColours));
  originals.set(key, original);
  return original.cloneNode(true);
}
