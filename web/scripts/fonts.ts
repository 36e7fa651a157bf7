// Writes assets/fonts: the display typeface, cut down to what headings use. Run it with `npm run fonts`.
//
// Fraunces Bold, by the Fraunces Project Authors (SIL Open Font License 1.1).
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from '@playwright/test';

// The package has no types.
const subset: (font: Buffer, text: string, options: object) => Promise<Buffer> = createRequire(import.meta.url)(
  'subset-font',
);

const read = (path: string) => readFileSync(new URL(`../node_modules/@fontsource/fraunces/${path}`, import.meta.url));
const write = (name: string, content: Buffer) =>
  writeFileSync(new URL(`../assets/fonts/${name}`, import.meta.url), content);

function range(first: string, last: string): string {
  const start = first.charCodeAt(0);
  return String.fromCharCode(...Array.from({ length: last.charCodeAt(0) - start + 1 }, (_, i) => start + i));
}

// Every visit loads the first file. Only a heading with an accent loads the second: see src/style/fonts.css.
const files = {
  'fraunces.woff2': `${range('A', 'Z')}${range('a', 'z')}${range('0', '9')} !?.,:()'’-–·`,
  'fraunces-accents.woff2': range('À', 'ÿ'),
};

test('fonts', async () => {
  const font = read('files/fraunces-latin-700-normal.woff2');
  // Names 13 and 14 are the licence and its address, which then travel with the font.
  const options = { targetFormat: 'woff2', keepFeatures: ['kern'], noHinting: true, preserveNameIds: [13, 14] };
  for (const [name, text] of Object.entries(files)) write(name, await subset(font, text, options));
  write('OFL.txt', read('LICENSE'));
});
