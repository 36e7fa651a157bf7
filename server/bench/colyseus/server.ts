// A race on Colyseus: a room in memory, with each seat's cards home as synchronised state.
import { type Client, Room, Server } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';

const MOVE = 0;
const ACK = 1;
// A flat byte for each seat is the cheapest state to encode.
const FIELDS = Array.from({ length: 8 }, (_, seat) => `home${seat}`);
const Progress = schema(Object.fromEntries(FIELDS.map((field) => [field, t.uint8()])), 'Progress');

/** A client, which remembers the field of its seat. */
type Seat = Client<{ userData: string }>;

class Race extends Room<{ client: Seat }> {
  override state = new Progress();
  // As long as Fortyrace gathers progress. The default, 50 ms, costs more.
  override patchRate = 90;
  override autoDispose = false;

  override onCreate() {
    this.onMessage(MOVE, (client, [seq, home]: [number, number]) => {
      if (client.userData) this.state[client.userData] = home;
      client.send(ACK, seq);
    });
  }

  override onJoin(client: Seat, { seat }: { seat: number }) {
    client.userData = FIELDS[seat];
  }
}

const server = new Server({
  transport: new WebSocketTransport({ pingInterval: 20_000, perMessageDeflate: false }),
  greet: false,
  gracefullyShutdown: false,
});
server.define('race', Race);
await server.listen(Number(process.argv[2]), '127.0.0.1');
