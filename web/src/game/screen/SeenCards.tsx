import type { HeadStart } from '../../protocol';
import type { Position } from '../../rules/position';
import { Dialog } from '../../ui/Dialog';
import { count } from '../../ui/format';
import { CardList } from './CardList';

interface Props {
  headStart: HeadStart;
  position: Position;
  onClose: () => void;
}

/** The cards that a head start drew, which its player would have seen by making those moves. */
export function SeenCards({ headStart: { seen, stock }, position, onClose }: Props) {
  const coming = stock && position.stock.map(({ name }) => name).reverse();
  return (
    <Dialog title="Cards seen" wide onClose={onClose}>
      {!!coming?.length && (
        <>
          <p class="muted">
            The stock has been gone through once, so you know what is left in it. The next card is first.
          </p>
          <CardList names={coming} label="Cards left in the stock" />
        </>
      )}
      <p class="muted">
        Your head start drew {seen.length ? `${count(seen.length, 'card')} from the stock, in this order` : 'no cards'}.
      </p>
      <CardList names={seen} label="Cards that the head start drew" />
    </Dialog>
  );
}
