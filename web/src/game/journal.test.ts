import { expect, test } from '@playwright/test';
import type { Code, Command } from '../protocol';
import { Journal } from './journal';

const GAME = { code: 'ROOM', watchCode: 'WATCH', race: 1, player: 'ann' };
const turn = (move: string) => ({ moves: [move], drawn: [] });
const reject = (seq: number, code: Code) => ({ seq, next: 2, code, message: '' });

/** A journal that has sent three moves, of which the first is acknowledged, and what it sends from now on. */
function underWay() {
  const sent: string[] = [];
  const send = (command: Command) => command.type === 'move' && sent.push(`${command.seq} ${command.moves}`) > 0;
  const journal = new Journal({ send, reconnect: () => sent.push('reconnect') }, GAME);
  for (const move of ['t1-t2', 't3-t4', 'draw']) journal.add(turn(move));
  journal.handleAck({ seq: 1 });
  sent.length = 0;
  return { journal, sent };
}

test('a server that lost acknowledged moves gets them again', () => {
  const { journal, sent } = underWay();
  journal.resume([]);
  expect(sent).toEqual(['1 t1-t2', '2 t3-t4', '3 draw']);
});

test('a move that was stored but never acknowledged is not sent twice', () => {
  const { journal, sent } = underWay();
  journal.resume([turn('t1-t2'), turn('t3-t4')]);
  expect(sent).toEqual(['3 draw']);
});

test('moves made elsewhere replace our own', () => {
  const { journal, sent } = underWay();
  journal.resume([turn('t1-t2'), turn('t5-t6')]);
  expect([journal.turns, sent]).toEqual([[turn('t1-t2'), turn('t5-t6')], []]);
});

test('an illegal move is dropped with those after it, and the next waits for the outstanding replies', () => {
  const { journal, sent } = underWay();
  expect(journal.handleReject(reject(2, 'illegal-move'))).toBe(true);
  journal.add(turn('w-t1'));
  expect(sent).toEqual([]);
  expect(journal.handleReject(reject(3, 'out-of-order'))).toBe(false);
  expect(sent).toEqual(['2 w-t1']);
});

test('moves that came too fast are kept and sent again', async () => {
  const { journal, sent } = underWay();
  expect(journal.handleReject(reject(2, 'rate-limited'))).toBe(false);
  journal.handleReject(reject(3, 'out-of-order'));
  await expect.poll(() => sent, { timeout: 30_000 }).toEqual(['2 t3-t4', '3 draw']);
});
