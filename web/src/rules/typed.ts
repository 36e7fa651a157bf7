// Reads seeds, variants and rules as people type them, and as the engine does. An error is fit for a player to read.
import { MaxSeed, RuleRanges, type Rules, Variants } from '../protocol';
import { layoutProblem } from './variant';

/** Undoes what keyboards and chat apps do to text. */
export const normalize = (text: string) =>
  text
    .normalize('NFKC')
    .replace(/[\p{Cf}\p{VS}\s]/gu, '')
    .toLowerCase();

const quote = (text: string) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text.trim()}”`;

/** The plain digits of a seed such as "#12345", "12 345" or "12,345". */
export function parseSeed(text: string): string {
  const [, digits] = /^#?(\d+|\d{1,3}([,_'’]\d{3})+)$/.exec(normalize(text)) ?? [];
  if (!digits) throw new Error(`${quote(text)} is not a deal number, which is a whole number from 0 up, like 12345.`);
  const seed = BigInt(digits.replace(/\D/g, ''));
  if (seed > MaxSeed) throw new Error(`The deal number ${quote(text)} is too large. The largest is ${MaxSeed}.`);
  return String(seed);
}

const SPELLINGS: Record<string, string> = {
  '&': 'and',
  decks: '',
  deck: '',
  fortynine: '49',
  fortyeight: '48',
  forty: '40',
  sixty: '60',
  eighty: '80',
  eight: '8',
  one: '1',
  three: '3',
  four: '4',
};

/** The same for all spellings of a name: "Forty and Eight", "forty_and_eight", "40 & 8". */
const variantKey = (text: string) =>
  normalize(text)
    .replace(/[\p{Dash}_(),."'“”‘’`\p{M}]/gu, '')
    .replace(new RegExp(Object.keys(SPELLINGS).join('|'), 'g'), (word) => SPELLINGS[word] ?? '');

/** The rules of a variant, by its id or its name. */
export function parseVariant(text: string): Rules {
  const found = Variants.find(({ id, name }) => [id, name].map(variantKey).includes(variantKey(text)));
  if (found) return found.rules;
  throw new Error(`There is no variant ${quote(text)}. Choose from ${Variants.map(({ name }) => name).join(', ')}.`);
}

/** Rules of one's own, from the text of each. Unless told, columns build in suit and there is no take back. */
export function parseRules(textOf: (name: keyof Rules) => string | null): Rules {
  const number = (name: keyof typeof RuleRanges) => {
    const [text, [least, most]] = [textOf(name), RuleRanges[name]];
    const n = Number(normalize(text ?? ''));
    if (Number.isInteger(n) && n >= least && n <= most) return n;
    const found = text ? `not ${quote(text)}` : 'and none is given';
    throw new Error(`The number of ${name} must be from ${least} to ${most}, ${found}.`);
  };
  const word = <T extends string>(name: keyof Rules, usual: T, ...others: T[]) => {
    const text = textOf(name) || usual;
    const found = [usual, ...others].find((each) => each === normalize(text));
    if (found) return found;
    throw new Error(`The rule “${name}” must be ${others.join(', ')} or ${usual}, not ${quote(text)}.`);
  };
  const rules: Rules = {
    decks: number('decks'),
    columns: number('columns'),
    rows: number('rows'),
    passes: number('passes'),
    build: word('build', 'suit', 'alternate', 'any'),
    takeback: word('takeback', 'no', 'yes') === 'yes',
  };
  const problem = layoutProblem(rules);
  if (problem) throw new Error(problem);
  return rules;
}
