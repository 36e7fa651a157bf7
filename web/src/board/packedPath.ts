// The courts are a quarter of a first visit. With all their commands apart from all their numbers, and most numbers in
// one character, they compress to under three quarters of what SVG's own text does.

/** An SVG path of whole numbers: a letter for each of its segments, and the numbers of them all. */
export type PackedPath = readonly [commands: string, numbers: string];

export type Segment = readonly [command: string, ...numbers: number[]];

const ARITY: Record<string, number> = { z: 0, h: 1, v: 1, m: 2, l: 2, q: 4, c: 6, a: 7 };

// A number's last character is one of the SMALL from FIRST. Any before it come from the BASE after those, lowest first.
const [FIRST, SMALL, BASE] = [35, 80, 8];

function packNumber(number: number): string {
  let text = '';
  let rest = number < 0 ? -2 * number - 1 : 2 * number;
  for (; rest >= SMALL; rest = Math.floor(rest / BASE)) text += String.fromCharCode(FIRST + SMALL + (rest % BASE));
  return text + String.fromCharCode(FIRST + rest);
}

/** A curve's points are each packed as the step from the one before, which is smaller. */
const isStep = (command: string, index: number) => index >= 2 && 'qc'.includes(command);

export function packPath(segments: readonly Segment[]): PackedPath {
  const numbers = segments.flatMap(([command, ...values]) => {
    if (values.length !== ARITY[command.toLowerCase()]) throw new Error(`can't pack ${command} ${values}`);
    const whole = values.map(Math.round);
    return whole.map((value, i) => packNumber(isStep(command, i) ? value - (whole[i - 2] ?? 0) : value));
  });
  return [segments.map(([command]) => command).join(''), numbers.join('')];
}

/** Returns the path as SVG writes it. */
export function unpackPath([commands, numbers]: PackedPath): string {
  let at = 0;
  const unsigned = (): number => {
    const digit = numbers.charCodeAt(at++) - FIRST;
    return digit >= SMALL ? digit - SMALL + BASE * unsigned() : digit;
  };
  let path = '';
  for (const command of commands) {
    const values: number[] = [];
    for (let i = 0; i < (ARITY[command.toLowerCase()] ?? 0); i++) {
      const read = unsigned();
      values.push((read % 2 ? -(read + 1) / 2 : read / 2) + (isStep(command, i) ? (values[i - 2] ?? 0) : 0));
    }
    path += command + values.join(' ');
  }
  return path;
}
