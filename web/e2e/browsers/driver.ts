// Playwright is made for its own builds of Firefox and WebKit. The system's are driven by standard WebDriver commands.
import type { Point } from '../table/table';

/** Each command that a race needs, by its name in Firefox's Marionette, and its route in WebDriver over HTTP. */
export const ROUTES = {
  Navigate: 'url',
  ExecuteScript: 'execute/sync',
  PerformActions: 'actions',
  TakeScreenshot: 'screenshot',
};

export type Send = (command: keyof typeof ROUTES, parameters?: object) => Promise<unknown>;

/** Starts a browser, lends it out, and ends it whatever happens. */
export type Launch = (use: (driver: Driver) => Promise<void>) => Promise<void>;

export class Driver {
  constructor(private readonly send: Send) {}

  async goto(url: string): Promise<void> {
    await this.send('Navigate', { url });
  }

  /** Runs a function in the page. Its argument and result travel as JSON. */
  evaluate<A, R>(script: (argument: A) => R | Promise<R>, argument?: A): Promise<R> {
    return this.send('ExecuteScript', { script: `return (${script})(arguments[0])`, args: [argument] }) as Promise<R>;
  }

  /** Presses the mouse at the first point, and lets go at the last. One point makes a click. */
  async stroke(...path: Point[]): Promise<void> {
    const [first, ...rest] = path.map(({ x, y }) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) }));
    const actions = [first, { type: 'pointerDown', button: 0 }, ...rest, { type: 'pointerUp', button: 0 }];
    await this.send('PerformActions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(String(await this.send('TakeScreenshot')), 'base64');
  }
}
