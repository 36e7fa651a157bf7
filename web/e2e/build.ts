import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Builds the program once for all tests, with web/dist as it stands, unless E2E_BINARY names one. */
export default function build(): (() => void) | undefined {
  if (process.env.E2E_BINARY) return;
  const folder = mkdtempSync(join(tmpdir(), 'fortyrace-bin-'));
  process.env.E2E_BINARY = join(folder, 'fortyrace');
  execFileSync('go', ['build', '-o', process.env.E2E_BINARY, './cmd/fortyrace'], {
    cwd: join(import.meta.dirname, '../..'),
    stdio: 'inherit',
  });
  return () => rmSync(folder, { recursive: true });
}
