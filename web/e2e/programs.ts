import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, join } from 'node:path';

/** The program that an environment variable names, or else the first of some names that is on PATH. */
export function findProgram(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = process.env[variable] ?? names.flatMap((name) => folders.map((f) => join(f, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. Run "make setup", or set ${variable} to its full path.`);
  return found;
}

/** Returns a function that gives the end of what a program has printed. */
export function collect(child: ChildProcess): () => string {
  let output = '';
  const add = (text: unknown) => {
    output = (output + text).slice(-4000);
  };
  child.stdout?.on('data', add);
  child.stderr?.on('data', add);
  child.on('error', add);
  return () => output;
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

export async function kill(child?: ChildProcess): Promise<void> {
  if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
  child.kill('SIGKILL');
  await once(child, 'exit');
}
