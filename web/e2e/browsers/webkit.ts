import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';
import { collect, findProgram, freePort } from '../programs';
import { Driver, type Launch, ROUTES } from './driver';

const onMac = process.platform === 'darwin';

async function command<T>(url: string, method: 'GET' | 'POST' | 'DELETE', body?: object): Promise<T> {
  const response = await fetch(url, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(60_000) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebDriver refused ${url}: ${JSON.stringify(value)}`);
  return value;
}

/** Starts the driver, and adds what it starts to `children`. It returns the driver's address. */
async function startDriver(children: ChildProcess[]): Promise<string> {
  const env = { ...process.env };
  if (!onMac) {
    // Xvfb picks a free display, and prints its number when it is ready.
    const xvfb = spawn(findProgram('XVFB', 'Xvfb'), [
      '-displayfd',
      '1',
      '-nolisten',
      'tcp',
      '-screen',
      '0',
      '1024x768x24',
    ]);
    children.push(xvfb);
    const printed = collect(xvfb);
    await expect.poll(printed, { intervals: [50] }).toMatch(/^\d+\n/m);
    Object.assign(env, { DISPLAY: `:${/^\d+$/m.exec(printed())}`, GDK_BACKEND: 'x11', NO_AT_BRIDGE: '1' });
  }
  const port = String(await freePort());
  const flags = onMac ? ['--port', port] : ['--host=127.0.0.1', `--port=${port}`];
  const driver = spawn(findProgram('WEBKIT_DRIVER', 'WebKitWebDriver', 'safaridriver'), flags, { env });
  children.push(driver);
  const [url, printed] = [`http://127.0.0.1:${port}`, collect(driver)];
  const ready = () => command(`${url}/status`, 'GET').then(() => 'ready', printed);
  await expect.poll(ready, { intervals: [50] }).toBe('ready');
  return url;
}

export const launchWebKit: Launch = async (use) => {
  const children: ChildProcess[] = [];
  let session: string | undefined;
  try {
    const url = await startDriver(children);
    const { sessionId } = await command<{ sessionId: string }>(`${url}/session`, 'POST', { capabilities: {} });
    session = `${url}/session/${sessionId}`;
    await use(new Driver((name, body) => command(`${session}/${ROUTES[name]}`, body ? 'POST' : 'GET', body)));
  } finally {
    // If the browser won't close, it dies with its display.
    if (session) await command(session, 'DELETE').catch(() => {});
    for (const child of children.reverse()) if (child.kill()) await once(child, 'exit');
  }
};
