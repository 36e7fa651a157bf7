import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A name for this machine that browsers treat as any other plain-HTTP host: an insecure context. */
export const lanHost = 'friends.test';

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const found = process.env.CHROMIUM ?? names.flatMap((name) => folders.map((f) => join(f, name))).find(existsSync);
  if (!found) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its full path.');
  return found;
}

export const launchOptions = {
  executablePath: findChromium(),
  args: [`--host-resolver-rules=MAP ${lanHost} 127.0.0.1`, '--no-proxy-server', '--disable-gpu'],
};
