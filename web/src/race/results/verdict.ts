import type { Room, Standing } from '../../protocol';
import { clockTime, count, ordinal } from '../../ui/format';
import { explainEnd } from '../endings';
import { hasScored, isScoreless, type Lane, lanesOf } from '../lanes';
import { nameOf } from '../Racer';

export function describeResult({ home, elapsedMs }: Pick<Standing, 'home' | 'elapsedMs'>): string {
  return `${count(home, 'card')} home${home ? ` in ${clockTime(elapsedMs)}` : ''}`;
}

function resultOf(lane: Lane): string {
  const { best, elapsedMs = 0, startHome } = lane;
  if (startHome && !hasScored(lane)) return `${best} home, all from the head start`;
  return describeResult({ home: best, elapsedMs }) + (startHome ? `, from a start of ${startHome}` : '');
}

interface Verdict {
  headline: string;
  detail: string;
  /** How the reader did, if they raced and didn't win. */
  own?: string;
}

/** A finished race in a headline and a few sentences, for this reader. */
export function verdict(room: Room, you?: string): Verdict {
  const { headline, detail, own } = judge(lanesOf(room), you);
  return { headline, detail: [detail, own, explainEnd(room)].filter(Boolean).join(' ') };
}

/** The same, with the reader's own result apart from the rest. */
export function verdictInParts(room: Room, you?: string): Verdict {
  const { headline, detail, own } = judge(lanesOf(room), you);
  return { headline, detail: [detail, explainEnd(room)].filter(Boolean).join(' '), own };
}

/** Whether a player came first among rivals by their own play, or cleared the deal alone. */
export function isWinner(room: Room, you: string): boolean {
  const [first, second] = lanesOf(room).filter(({ ghost }) => !ghost);
  return first?.id === you && hasScored(first) && (!!second || first.outcome === 'cleared');
}

function judge(lanes: Lane[], you?: string): Verdict {
  const [winner, ...rest] = lanes.filter(({ ghost }) => !ghost);
  if (!winner) return { headline: 'Nobody raced', detail: '' };
  if (isScoreless(lanes)) {
    return { headline: 'No winner', detail: `Nobody got ${winner.startHome ? 'another' : 'a'} card home.` };
  }
  const who = winner.id === you ? 'You' : nameOf(winner);
  const result = resultOf(winner);
  if (rest.length === 0) {
    const headline = winner.outcome === 'cleared' ? `${who} did it` : 'Game over';
    return againstGhosts(lanes, winner, who) ?? { headline, detail: `${result}.` };
  }
  if (!hasScored(winner)) {
    const whose = winner.id === you ? 'your' : `${who}’s`;
    return {
      headline: 'No winner',
      detail: `Nobody got past ${whose} head start of ${winner.best}, which wins nothing by itself.`,
    };
  }
  const level = rest[0]?.best === winner.best && rest[0];
  const own = rest.findIndex(({ id }) => id === you);
  return {
    headline: winner.id === you ? 'You win!' : `${who} wins`,
    detail: level ? `${result}, reached before ${level.id === you ? 'you' : nameOf(level)}.` : `${result}.`,
    own: own >= 0 ? `You came ${ordinal(own + 2)} of ${rest.length + 1}, with ${rest[own]?.best} home.` : undefined,
  };
}

function againstGhosts(lanes: Lane[], player: Lane, who: string): Verdict | undefined {
  const ghosts = lanes.filter(({ ghost }) => ghost);
  const [best] = ghosts;
  if (!best) return undefined;
  const detail = `${who}: ${resultOf(player)}. The ${ghosts.length > 1 ? 'best ' : ''}ghost: ${resultOf(best)}.`;
  if (ghosts.length > 1) {
    const beaten = hasScored(player) ? ghosts.length - lanes.indexOf(player) : 0;
    return { headline: `${who} beat ${beaten || 'none'} of ${ghosts.length} ghosts`, detail };
  }
  if (player.best === best.best && player.bestMs === best.bestMs) return { headline: 'A dead heat', detail };
  return { headline: lanes[0] === player ? `${who} beat ${nameOf(best)}` : `${nameOf(best)} wins`, detail };
}
