import type { Boards, Preset, Room } from '../../protocol';
import { type Way, wayOf } from '../../race/ways';
import { isAlmostNeverWon } from '../../rules/winRates';
import { duration } from '../../ui/format';

export const presets: Record<Preset, { name: string; meaning: string }> = {
  friendly: { name: 'Friendly', meaning: 'Undo and restart freely.' },
  strict: {
    name: 'Strict',
    meaning: 'A draw is final, and there are no hints. Three minutes without a move end your race.',
  },
};
export const boardChoices: Record<Boards, { name: string; meaning: string }> = {
  live: { name: 'Live boards', meaning: 'Spectators see every move as it is made.' },
  fair: {
    name: 'Fair boards',
    meaning: 'Spectators see no card until every racer has drawn it, and latecomers play the next race.',
  },
};
export const boardsOf = ({ settings }: Room) => settings.boards ?? 'live';
export const deals = {
  ordinary: 'Random',
  proven: 'Winnable',
  easy: 'Winnable, easy',
  medium: 'Winnable, medium',
  hard: 'Winnable, hard',
};
export const dealOf = ({ settings }: Room) => (settings.proven ? (settings.difficulty ?? 'proven') : 'ordinary');
/** Whether the room asks for a winnable deal of a game that has hardly any. */
export const asksInVain = ({ settings, seed, variant }: Room) => settings.proven && !seed && isAlmostNeverWon(variant);
export const timeOr = (none: string) => (seconds: number) => (seconds ? duration(seconds) : none);

export const unlimited = -1;
export const hintsOf = ({ settings }: Room) => (settings.hints ? (settings.hintsEach ?? unlimited) : 0);
export const nameHints = (each: number) => (each === unlimited ? 'Unlimited' : each ? `${each} each` : 'None');

export const ways: Record<Way, { name: string; meaning: string }> = {
  quick: { name: 'Quick', meaning: 'Half the cards are home. Five minutes.' },
  classic: { name: 'Classic', meaning: 'The whole deal, in twenty minutes.' },
  family: { name: 'Family', meaning: 'An easy deal, head starts and no hurry.' },
  match: { name: 'Match', meaning: 'No hints, and a draw is final.' },
};

/** What a way means for a game. One that has hardly any winnable deals has no easy ones. */
export const meaningOf = (way: Way, variant: string) =>
  isAlmostNeverWon(variant) ? ways[way].meaning.replace('An easy', 'A random') : ways[way].meaning;

/** The room's way to play, for someone who can't choose it. */
export function describeWay(room: Room): { name: string; meaning: string } {
  const { way, changed } = wayOf(room);
  const { name } = ways[way];
  return changed ? { name: `${name}, with changes`, meaning: '' } : { name, meaning: meaningOf(way, room.variant) };
}
