// Debian has no geckodriver, so this speaks Marionette, the protocol into which geckodriver turns WebDriver's commands.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { collect, findProgram, kill } from '../programs';
import { Driver, type Launch } from './driver';

/** Marionette takes a free port, and nothing but the test's own server can be reached. */
const PREFERENCES = `
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
`;

/** Each message is its length in bytes, a colon, and JSON. */
async function* messagesOf(socket: Socket): AsyncGenerator<unknown[], undefined> {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    for (let start = unread.indexOf(':') + 1; start > 0; start = unread.indexOf(':') + 1) {
      const end = start + Number(unread.subarray(0, start - 1).toString());
      if (end > unread.length) break;
      yield JSON.parse(unread.subarray(start, end).toString());
      unread = unread.subarray(end);
    }
  }
}

/** Opens a session, which takes one command at a time. */
async function openSession(port: number): Promise<Driver> {
  const socket = connect(port, '127.0.0.1');
  const messages = messagesOf(socket);
  const send = async (command: string, parameters: object = {}) => {
    const text = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value ?? [1, 1, 'it has closed'];
    if (error) throw new Error(`Firefox refused ${command}: ${JSON.stringify(error)}`);
    return (result as { value?: unknown }).value;
  };
  await messages.next(); // Firefox speaks first, to give its version.
  await send('NewSession');
  return new Driver(send);
}

export const launchFirefox: Launch = async (use) => {
  const program = findProgram('FIREFOX', 'firefox-esr', 'firefox');
  const profile = mkdtempSync(join(tmpdir(), 'fortyrace-firefox-'));
  writeFileSync(join(profile, 'user.js'), PREFERENCES);
  const firefox = spawn(program, ['--headless', '--marionette', '--no-remote', '--profile', profile]);
  try {
    const [printed, listening] = [collect(firefox), /Listening on port (\d+)\s/];
    await expect.poll(printed, { timeout: 60_000, intervals: [50] }).toMatch(listening);
    await use(await openSession(Number(listening.exec(printed())?.[1])));
  } finally {
    await kill(firefox);
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
};
