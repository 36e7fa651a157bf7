import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from '@playwright/test';

const SRC = join(import.meta.dirname, '..');

const found = (file: string, pattern: RegExp) =>
  [...readFileSync(file, 'utf8').matchAll(pattern)].map((match) => match[1] ?? '');

const imported = (file: string, pattern: RegExp) =>
  found(file, pattern).flatMap(
    (path) => ['.tsx', '.ts', ''].map((end) => join(dirname(file), path + end)).find(existsSync) ?? [],
  );

/** The files that have loaded once `file` has. */
function loadedWith(file: string, before: ReadonlySet<string>): Set<string> {
  const files = new Set([...before, file]);
  for (const each of files) {
    for (const next of imported(each, /^import (?!type)(?:[^;]* from )?'(\.[^']+)';/gm)) files.add(next);
  }
  return files;
}

/** The classes with which a style sheet's selectors begin. */
const styledBy = (file: string) => (file.endsWith('.css') ? found(file, /^(?::is\()?\.([\w-]+)/gm) : []);

/** The words in the strings of a component's `class` attributes. */
const usedBy = (file: string) =>
  found(file, /\bclass=("[^"]*"|\{[^}]*)/g)
    .flatMap((value) => value.match(/["'`][\w -]+/g) ?? [])
    .flatMap((text) => text.slice(1).split(' '));

test('no page uses a class whose styles come only with another page', () => {
  const styled = new Set(readdirSync(SRC, { recursive: true }).flatMap((name) => styledBy(join(SRC, String(name)))));
  const faults = new Set<string>();
  const check = (entry: string, before: ReadonlySet<string>) => {
    const files = loadedWith(entry, before);
    const loaded = new Set([...files].flatMap(styledBy));
    for (const file of [...files].filter((each) => !before.has(each))) {
      for (const name of usedBy(file)) {
        if (styled.has(name) && !loaded.has(name)) {
          faults.add(`${relative(SRC, file)} uses .${name}, which ${relative(SRC, entry)} doesn’t load`);
        }
      }
      for (const lazy of imported(file, /\bimport\('(\.[^']+)'\)/g)) check(lazy, files);
    }
  };
  check(join(SRC, 'main.tsx'), new Set());
  expect(styled.size).toBeGreaterThan(100);
  expect([...faults]).toEqual([]);
});
