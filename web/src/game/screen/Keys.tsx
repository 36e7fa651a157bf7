import './keys.css';

const KEYS = [
  ['D', 'Draw, or redeal'],
  ['1 … 9, 0', 'Pick up from that column, or put down on it. With Shift: columns 11 to 16'],
  ['W', 'Pick up the top card of the waste'],
  ['F', 'Send the card to a foundation'],
  ['Space', 'Play the card’s best move'],
  ['← →', 'Go from pile to pile'],
  ['↑ ↓', 'Look at covered cards; Enter then picks up the run from there'],
  ['Enter', 'Pick up, or put down'],
  ['Esc', 'Put the card back'],
  ['U, Ctrl+Z', 'Undo'],
  ['R, Ctrl+Y', 'Redo'],
  ['L', 'Look through the waste'],
  ['C', 'Read out the whole pile, with a screen reader'],
  ['S', 'Read out the score, the time and the rivals, with a screen reader'],
  ['H', 'Hint, where the room allows it'],
  ['N', 'New game, in solo play'],
  ['P', 'Pause or resume, in solo play'],
  ['Q', 'Finish'],
  ['O, M', 'Options, more'],
  ['?', 'These keys'],
];

/** What each key does at the table. */
export const Keys = () => (
  <dl class="play-keys">
    {KEYS.map(([keys, does]) => (
      <div key={keys}>
        <dt>
          <kbd>{keys}</kbd>
        </dt>
        <dd>{does}</dd>
      </div>
    ))}
  </dl>
);
