import { Confirm, Dialog } from '../../ui/Dialog';
import { count } from '../../ui/format';
import { lazy } from '../../ui/lazy';
import type { Controls, Panel } from './actions';
import { CardList } from './CardList';
import { Options } from './Options';
import { SeenCards } from './SeenCards';
import { Menu } from './Toolbar';

// No deal waits for these two. The service worker keeps them with the guided game.
const Keys = lazy(async () => (await import('./Keys')).Keys);
const RulesText = lazy(async () => (await import('./RulesText')).RulesText);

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
          <Keys />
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
