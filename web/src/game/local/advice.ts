import { sha256 } from '@noble/hashes/sha2.js';
import { call, Refusal } from '../../net/http';
import type { Advice, Rules } from '../../protocol';
import { asMoves } from '../../rules/move';
import { type Position, play, toBoard } from '../../rules/position';
import { ruleTexts } from '../../rules/record';
import { type LocalGame, recordOf } from './game';
import type { LocalLink } from './link';

function keyOf(rules: Rules, position: Position): string {
  const text = JSON.stringify([ruleTexts(rules), toBoard(position)]);
  return btoa(String.fromCharCode(...sha256(new TextEncoder().encode(text)).slice(0, 6)));
}

/** Asks the server's solver about a game, which it is sent as a record. `subject` begins the error without a signal. */
export async function askAbout(
  game: LocalGame,
  question: 'hint' | 'outlook' | 'solution',
  subject = question === 'hint' ? 'Hints need' : 'The solver needs',
): Promise<Advice> {
  try {
    return await call<Advice>('POST', `/api/solo/${question}`, { record: recordOf(game) });
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 0)) throw error;
    throw new Error(`${subject} a signal. Ask again when you are back online.`);
  }
}

/** Counts an answer as help: once for its position, and only if the player is still there to be shown it. */
function count(link: LocalLink, about: LocalGame, question: string): void {
  const { turns, asked = [] } = link.game;
  if (turns === about.turns && !asked.includes(question)) link.change({ asked: [...asked, question] });
}

/**
 * The next move of the player that doesn't peek. Moving a run takes several moves, and a new plan made halfway through
 * could move the cards back. So the plan is kept with the game, and used for as long as the player follows it.
 */
export async function hintFor(link: LocalLink): Promise<Pick<Advice, 'found' | 'moves' | 'reasons'>> {
  const { game } = link;
  let { position } = link.progress.game;
  const here = keyOf(game.rules, position);
  let { plan = {}, reasons = {} } = game;
  if (!plan[here]) {
    const advice = await askAbout(game, 'hint');
    [plan, reasons] = [{}, {}];
    for (const [i, next] of asMoves(advice.moves).entries()) {
      const key = keyOf(game.rules, position);
      plan = { ...plan, [key]: next };
      reasons = { ...reasons, [key]: advice.reasons?.[i] ?? '' };
      position = play(position, next);
    }
    link.change({ plan, reasons });
  }
  const move = plan[here];
  if (move) count(link, game, `hint ${here}`);
  return { found: !!move, moves: move ? [move] : [], reasons: [reasons[here] ?? ''] };
}

export async function outlookFor(link: LocalLink): Promise<Advice> {
  const { game, progress } = link;
  const advice = await askAbout(game, 'outlook');
  count(link, game, `outlook ${keyOf(game.rules, progress.game.position)}`);
  return advice;
}
