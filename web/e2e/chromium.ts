import { findProgram } from './programs';

/** A name for this machine that browsers treat as any other plain-HTTP host: an insecure context. */
export const lanHost = 'friends.test';

export const launchOptions = {
  // The headless shell builds no browser window around a page, which saves a third of the tests' CPU.
  executablePath: findProgram('CHROMIUM', 'chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'),
  args: [`--host-resolver-rules=MAP ${lanHost} 127.0.0.1`, '--no-proxy-server', '--disable-gpu'],
};
