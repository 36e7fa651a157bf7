import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';

/**
 * The network between a browser and the server, which the service worker's own requests cross too. It counts what
 * the browser is sent, and can fail, hang, or stand in for a server of a later build.
 */
export class Relay {
  state: 'up' | 'down' | 'hanging' = 'up';
  /** Set to have the answer to the next request for a route get lost. */
  loseAnswerTo?: string;
  url = '';
  private build = 0;
  private readonly sockets = new Set<Socket>();
  private readonly listener = createServer((from, to) => this.pass(from, to).catch(() => to.destroy()));

  private constructor(private readonly server: URL) {}

  static async start(server: string): Promise<Relay> {
    const relay = new Relay(new URL(server));
    relay.listener.on('connection', (socket) => relay.sockets.add(socket));
    relay.listener.on('upgrade', (from, near: Socket) => relay.passSocket(from, near));
    // As a browser's proxy, it takes a WebSocket through a tunnel, which leads back to itself.
    relay.listener.on('connect', (_, near: Socket) => {
      near.write('HTTP/1.1 200 OK\r\n\r\n');
      relay.listener.emit('connection', near);
    });
    await once(relay.listener.listen(0, '127.0.0.1'), 'listening');
    relay.url = `http://127.0.0.1:${(relay.listener.address() as AddressInfo).port}`;
    return relay;
  }

  /** All that has gone to the browser, headers included. */
  get bytes(): number {
    return [...this.sockets].reduce((sum, socket) => sum + socket.bytesWritten, 0);
  }

  /** From now on the build has another name, and so has each of its files. The old names are gone. */
  upgrade(): void {
    this.build++;
  }

  /** Ends every connection, and whatever was hanging on them. */
  cut(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  async stop(): Promise<void> {
    this.cut();
    await once(this.listener.close(), 'close');
  }

  private async pass(from: IncomingMessage, to: ServerResponse): Promise<void> {
    if (this.state === 'hanging') return;
    if (this.state === 'down') return void to.destroy();
    const { method, url = '', headers } = from;
    const mark = this.build ? `v${this.build}-` : '';
    if (url.startsWith('/static/') && !url.startsWith(`/static/${mark}`)) return void to.writeHead(404).end();
    const path = url.replace(`/static/${mark}`, '/static/');
    const plain = mark ? { 'accept-encoding': 'identity', 'if-none-match': '' } : {};
    const onward = from.pipe(request(this.server, { method, path, headers: { ...headers, ...plain }, agent: false }));
    const [answer] = (await once(onward, 'response')) as [IncomingMessage];
    let body = await buffer(answer);
    if (this.loseAnswerTo === `${method} ${url}`) {
      this.loseAnswerTo = undefined;
      return void to.writeHead(504).end();
    }
    if (mark && /text|json/.test(answer.headers['content-type'] ?? '')) {
      const { build } = (await (await fetch(new URL('/api/server', this.server))).json()) as { build: string };
      const text = body.toString().replaceAll(build, mark + build);
      body = Buffer.from(text.replace(/\/static\/(?=\w)/g, `/static/${mark}`));
    }
    const { connection: _, 'transfer-encoding': __, ...kept } = answer.headers;
    to.writeHead(answer.statusCode ?? 502, { ...kept, 'content-length': body.length }).end(body);
  }

  private passSocket({ url, headers }: IncomingMessage, near: Socket): void {
    const far = connect(Number(this.server.port), this.server.hostname);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    far.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    near.pipe(far).pipe(near);
    near.on('error', () => {}).on('close', () => far.destroy());
    far.on('error', () => near.destroy());
  }
}
