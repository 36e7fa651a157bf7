import type { Page, WebSocketRoute } from '@playwright/test';

/** A poor network between a page and the real server. */
export class FlakyNetwork {
  /** The round-trip time. */
  latencyMs = 0;
  /** Changes what the page sends. */
  garble = (frame: string) => frame;
  private held: (() => void)[] | undefined;
  private down = false;
  private sockets: WebSocketRoute[] = [];

  static async to(page: Page): Promise<FlakyNetwork> {
    const link = new FlakyNetwork();
    await page.routeWebSocket(/\/ws\//, (near) => {
      if (link.down) return near.close({ code: 1012 });
      const far = near.connectToServer();
      link.sockets.push(near, far);
      near.onMessage((frame) => link.carry(() => far.send(link.garble(String(frame)))));
      far.onMessage((frame) => link.carry(() => near.send(frame)));
    });
    return link;
  }

  private carry(deliver: () => void): void {
    if (this.held) this.held.push(deliver);
    else setTimeout(deliver, this.latencyMs / 2);
  }

  /** Lets nothing through until `mend`, though the socket stays open. */
  stall(): void {
    this.held = [];
  }

  /** Closes the sockets, and refuses new ones until `mend`. */
  async cut(): Promise<void> {
    this.down = true;
    await Promise.all(this.sockets.splice(0).map((socket) => socket.close({ code: 1012 })));
  }

  mend(): void {
    const held = this.held ?? [];
    this.held = undefined;
    this.down = false;
    for (const deliver of held) this.carry(deliver);
  }
}
