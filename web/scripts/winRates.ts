// Writes the measured win rates into the table of docs/rules.md. `make win-rates` measures them first.
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from '@playwright/test';
import { withWinRates } from '../src/rules/winRatesTable';

test('the table of win rates', () => {
  const page = new URL('../../docs/rules.md', import.meta.url);
  writeFileSync(page, withWinRates(readFileSync(page, 'utf8')));
});
