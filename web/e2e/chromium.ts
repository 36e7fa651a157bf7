import { findProgram } from './programs';

/** A name for this machine that browsers treat as any other plain-HTTP host: an insecure context. */
export const lanHost = 'friends.test';

export const launchOptions = {
  executablePath: findProgram('CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome'),
  args: [`--host-resolver-rules=MAP ${lanHost} 127.0.0.1`, '--no-proxy-server', '--disable-gpu'],
};
