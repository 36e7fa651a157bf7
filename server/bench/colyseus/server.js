// A race on Colyseus: a room in memory, with each seat's cards home as synchronised state.
import { Room, Server } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';

const MOVE = 0;
const ACK = 1;
// A flat byte for each seat is the cheapest state to encode.
const FIELDS = Array.from({ length: 8 }, (_, seat) => `home${seat}`);
const Progress = schema(Object.fromEntries(FIELDS.map((field) => [field, t.uint8()])), 'Progress');

class Race extends Room {
  state = new Progress();
  // As long as Fortyrace gathers progress. The default, 50 ms, costs more.
  patchRate = 90;
  autoDispose = false;

  onCreate() {
    this.onMessage(MOVE, (client, [seq, home]) => {
      this.state[client.userData] = home;
      client.send(ACK, seq);
    });
  }

  onJoin(client, { seat }) {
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
