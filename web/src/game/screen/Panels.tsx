import { Confirm, Dialog } from '../../ui/Dialog';
import { count } from '../../ui/format';
import type { Controls, Panel } from './actions';
import { CardList } from './CardList';
import { Options } from './Options';
import { RulesText } from './RulesText';
import { SeenCards } from './SeenCards';
import { Menu } from './Toolbar';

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

/** The one dialog that is open over the table. */
export function Panels({ panel, controls }: { panel: Panel; controls: Controls }) {
  const { seat, newGame } = controls;
  const onClose = () => controls.open(undefined);
  const room = seat.link.room.value;
  if (!room) return null;
  switch (panel) {
    case 'menu':
      return <Menu controls={controls} />;
    case 'options':
      return <Options controls={controls} />;
    case 'rules':
      return (
        <Dialog title={`How to play ${room.variantName}`} wide onClose={onClose}>
          <RulesText rules={room.rules} noPeek={seat.noPeek} />
          <a href="/rules">The whole family, and how deals are numbered</a>
        </Dialog>
      );
    case 'keys':
      return (
        <Dialog title="Keys" onClose={onClose}>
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
        </Dialog>
      );
    case 'waste': {
      const names = seat.game.value?.position.waste.map(({ name }) => name) ?? [];
      return (
        <Dialog title="The waste" wide onClose={onClose}>
          <p class="muted">
            {names.length ? `${count(names.length, 'card')}, from the oldest to the top one.` : 'It is empty.'}
          </p>
          <CardList names={names} label="Cards in the waste" />
        </Dialog>
      );
    }
    case 'seen': {
      const [headStart, game] = [seat.headStart.value, seat.game.value];
      return headStart && game ? <SeenCards headStart={headStart} position={game.position} onClose={onClose} /> : null;
    }
    case 'finish':
      return (
        <Confirm
          title="Finish now?"
          action={`Finish with ${seat.finalHome} home`}
          onConfirm={() => seat.resign()}
          onClose={onClose}
        >
          Every card that can go home goes first. After that you can’t play on.
        </Confirm>
      );
    case 'restart':
      return (
        <Confirm title="Restart this deal?" action="Restart" onConfirm={() => seat.restart()} onClose={onClose}>
          Every move of yours is taken back. The clock runs on, and your best count of cards home stands.
        </Confirm>
      );
    case 'deal':
      return (
        <Confirm title="Deal a new game?" action="New game" onConfirm={() => newGame?.()} onClose={onClose}>
          This one finishes with {seat.finalHome} home{controls.local?.game.carriedOn ? '' : ', and counts as played'}.
        </Confirm>
      );
  }
}
