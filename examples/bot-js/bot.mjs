// A starter bot: it takes a seat in a room and races when the host starts. Give it an invite link:
//
//   node examples/bot-js/bot.mjs http://localhost:4048/r/CODE
//
// It needs no packages. Node 20 needs --experimental-websocket before the file's name.
// It plays greedily and seldom wins: choose() is the part to improve. docs/protocol.md describes the messages.
import { on } from 'node:events';

const rank = (card) => (card ? 'A23456789TJQK'.indexOf(card[0]) + 1 : 0);
const isRed = (card) => 'DH'.includes(card[1]);
const builds = { suit: (a, b) => a[1] === b[1], alternate: (a, b) => isRed(a) !== isRed(b), any: () => true };

/** The first foundation that takes a card, or -1. An empty one is "". */
const homeOf = ({ foundations }, card) =>
  foundations.findIndex((top) => rank(card) === rank(top) + 1 && (!top || top[1] === card[1]));

/** The next move, or undefined to stop. Every move makes progress, so the game always ends. */
function choose(board, rules) {
  const columns = board.tableau.map((cards, i) => ({ name: `t${i + 1}`, cards }));
  const waste = { name: 'w', cards: board.waste };
  const fits = (card, onto) => onto && rank(onto) === rank(card) + 1 && builds[rules.build](card, onto);
  const placeFor = (card) => columns.find(({ cards }) => fits(card, cards.at(-1)));
  const piles = [...columns, waste].filter(({ cards }) => cards.length > 0);

  for (const { name, cards } of piles) {
    const home = homeOf(board, cards.at(-1));
    if (home >= 0) return `${name}-f${home + 1}`;
  }
  for (const { name, cards } of piles) {
    const [card, under] = [cards.at(-1), cards.at(-2)];
    if (name !== 'w' && fits(card, under)) continue; // It is in order where it is.
    const to = placeFor(card) ?? (name === 'w' && columns.find((column) => column.cards.length === 0));
    if (to) return `${name}-${to.name}`;
  }
  if (board.stock > 0) return 'draw';
  if (board.pass < rules.passes && board.waste.length > 0) return 'redeal';
}

/** Makes an accepted move on our copy of the board. Only the server knows what a draw turns up. */
function apply(board, move, drawn) {
  if (move === 'draw') {
    board.waste.push(drawn[0]);
    board.stock--;
  } else if (move === 'redeal') {
    Object.assign(board, { stock: board.waste.length, waste: [], pass: board.pass + 1 });
  } else {
    const [from, to] = move.split('-');
    const index = (pile) => Number(pile.slice(1)) - 1;
    const card = (from === 'w' ? board.waste : board.tableau[index(from)]).pop();
    if (to[0] === 'f') board.foundations[index(to)] = card;
    else board.tableau[index(to)].push(card);
  }
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

const [, site, code] = /^(https?:.+)\/r\/(\w+)/.exec(process.argv[2] ?? '') ?? [];
if (!code) fail('Give an invite link, like http://localhost:4048/r/CODE');
if (!globalThis.WebSocket) fail('This needs Node 22, or Node 20 with --experimental-websocket.');

async function call(path, request) {
  const response = await fetch(site + path, request).catch(() => fail(`${site} can't be reached.`));
  const body = await response.json();
  return response.ok ? body : fail(body.error.message);
}

const { token } = await call('/api/players', {
  method: 'POST',
  headers: { 'Content-Type': 'application/json' },
  body: JSON.stringify({ name: 'Starter bot', program: true }),
});
const headers = { Authorization: `Bearer ${token}` };
// A socket that is refused doesn't say why, so ask first.
const { refusal } = await call(`/api/rooms/${code}/admission`, { headers });
if (refusal) fail(refusal.message);

const socket = new WebSocket(`${site.replace('http', 'ws')}/ws/${code}`, { headers });
socket.onclose = socket.onerror = () => fail('The connection was closed.');
const send = (message) => socket.send(JSON.stringify(message));

let room;
let board;
let move;
let seq = 0;
function playOn() {
  move = choose(board, room.rules);
  if (move) send({ type: 'move', seq: ++seq, moves: [move] });
  else send({ type: 'resign' });
}

for await (const [{ data }] of on(socket, 'message')) {
  const message = JSON.parse(data);
  room = message.room ?? room;
  if (message.type === 'welcome' && room.phase === 'lobby') send({ type: 'ready', ready: true });
  // Whoever joins a running race finds the board in the welcome.
  if (message.type === 'deal' || (message.type === 'welcome' && message.board)) {
    board = message.board;
    playOn();
  } else if (message.type === 'ack') {
    apply(board, move, message.drawn);
    playOn();
  } else if (message.type === 'reject' && message.code === 'rate-limited') {
    setTimeout(() => send({ type: 'move', seq, moves: [move] }), 1000);
  } else if (message.type === 'reject' && message.code !== 'not-racing') {
    fail(`${move} was refused: ${message.message}`);
  } else if (board && room.phase === 'finished') {
    for (const { place, name, home } of room.standings) console.log(`${place}. ${name}: ${home} home`);
    process.exit(0);
  }
}
