import type { Room, Standing } from '../../protocol';
import { clockTime, count, ordinal } from '../../ui/format';
import { nameOf } from '../Racer';

export function describeResult({ home, elapsedMs }: Pick<Standing, 'home' | 'elapsedMs'>): string {
  return `${count(home, 'card')} home${home ? ` in ${clockTime(elapsedMs)}` : ''}`;
}

/** A finished race in a headline and a sentence, for this reader. */
export function verdict(room: Room, you?: string): { headline: string; detail: string } {
  const [winner, ...rest] = room.standings ?? [];
  if (!winner) return { headline: 'Nobody raced', detail: '' };
  const result = describeResult(winner);
  const who = winner.player === you ? 'You' : nameOf(winner);
  const ghost = room.ghosts?.[0];
  if (ghost && rest.length === 0) {
    const theirs = { home: ghost.marks.length, elapsedMs: ghost.marks.at(-1) ?? 0 };
    const beaten = (winner.home - theirs.home || theirs.elapsedMs - winner.elapsedMs) > 0;
    return {
      headline: beaten ? `${who} beat ${ghost.name}’s ghost` : `${ghost.name}’s ghost wins`,
      detail: `${who}: ${result}. The ghost: ${describeResult(theirs)}.`,
    };
  }
  if (rest.length === 0)
    return { headline: winner.outcome === 'cleared' ? `${who} did it` : 'Game over', detail: `${result}.` };
  const own = rest.find(({ player }) => player === you);
  return {
    headline: winner.player === you ? 'You win!' : `${who} wins`,
    detail: own ? `${result}. You came ${ordinal(own.place)} of ${rest.length + 1}, with ${own.home}.` : `${result}.`,
  };
}
