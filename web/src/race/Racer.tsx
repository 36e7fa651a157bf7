import type { Difficulty, Room } from '../protocol';
import { Name } from './Name';
import './racer.css';

const colours = [
  '#c2410c',
  '#2563eb',
  '#9333ea',
  '#0f766e',
  '#be185d',
  '#4d7c0f',
  '#a16207',
  '#0e7490',
  '#b91c1c',
  '#4f46e5',
];
export const neutralColour = '#66716b';

/** A player's colour, the same in the lobby, on the track and in the chart. */
export function colourOf(room: Room, player: string): string {
  return colours[room.players.findIndex(({ id }) => id === player) % colours.length] ?? neutralColour;
}

export function Token({ label, colour }: { label: string; colour: string }) {
  return (
    <span class="token" style={{ '--racer': colour }} data-initial={[...label][0]?.toUpperCase()} aria-hidden="true" />
  );
}

interface Props {
  label: string;
  colour: string;
  bot?: Difficulty;
  program?: boolean;
  you?: boolean;
}

/** A name as it is shown everywhere: with its colour, and a bot or a program always marked. */
export function Racer({ label, colour, bot, program, you }: Props) {
  return (
    <span class="racer">
      <Token label={label} colour={colour} />
      <Name label={label} />
      {you && <span class="muted small">you</span>}
      {(bot || program) && <span class="badge">{bot ? 'bot' : 'program'}</span>}
    </span>
  );
}

/** A racer's name as plain text, for sentences and menus. */
export function nameOf({ label, bot, program, ghost }: Omit<Props, 'colour'> & { ghost?: boolean }): string {
  // A note such as "(day’s best)" stays at the end. The number in "Sam (2)" is part of the name.
  if (ghost) return label.replace(/( \(\D+\))?$/, '’s ghost$1');
  if (program) return `${label} (program)`;
  return bot && !/\bbot\b/.test(label) ? `${label} (bot)` : label;
}
