import { useMemo } from 'preact/hooks';
import { BoardView } from '../../board/BoardView';
import type { Rules } from '../../protocol';
import { deal, dealtBoard } from '../../rules/deal';
import { count } from '../../ui/format';
import { CardList } from './CardList';
import './rulesText.css';

const BUILDS = {
  suit: { words: 'in the same suit', example: ['9S', '8S', '7S'] },
  alternate: { words: 'in the other colour', example: ['9S', '8H', '7C'] },
  any: { words: 'in any suit', example: ['9S', '8C', '7D'] },
};

function passesText(passes: number): string {
  if (passes === 1) return 'You go through it only once.';
  return `When it is empty, tap it to turn the waste over, unshuffled: you have ${passes} passes in all.`;
}

/** One variant's rules, with pictures. */
export function RulesText({ rules, noPeek = false }: { rules: Rules; noPeek?: boolean }) {
  const { decks, columns, rows, passes, build, takeback } = rules;
  const board = useMemo(() => {
    const layout = deal(rules, '40');
    const waste = layout.stock.slice(0, 3);
    return { ...dealtBoard(rules, layout), waste, stock: layout.stock.length - waste.length };
  }, [decks, columns, rows]);
  return (
    <div class="rules-text stack">
      <p>
        Send all {52 * decks} cards of {count(decks, 'deck')} home to the {4 * decks} foundations. The deal is {columns}{' '}
        columns of {rows}, all face up, and the rest is the stock.
      </p>
      <figure>
        <div class="rules-picture">
          <BoardView board={board} rules={rules} label="A deal, after three draws" />
        </div>
        <figcaption class="muted small">
          A deal after three draws: the foundations are marked A, and the waste lies beside the red stock.
        </figcaption>
      </figure>
      <section>
        <p>
          <b>Foundations</b> go up in suit, from ace to king.{' '}
          {takeback ? 'A foundation’s top card may be dragged back to a column.' : 'A card that is home stays there.'}
        </p>
        <CardList width={35} names={['AH', '2H', '3H']} label="A foundation" />
      </section>
      <section>
        <p>
          <b>Columns</b> go down, {BUILDS[build].words}. Only the top card moves, and an empty column takes any card.
        </p>
        <CardList width={35} names={BUILDS[build].example} label="A column" />
      </section>
      <p>
        <b>The stock</b> turns one card at a time onto the waste, whose top card you may play. {passesText(passes)}
      </p>
      <p>
        <b>A run</b> can be dragged whole if its cards could move one by one: two cards with one empty column to pass
        through, four with two, eight with three.
      </p>
      {noPeek && (
        <p>
          <b>No peeking:</b> in this race a card’s first draw, and every move before it, can’t be undone.
        </p>
      )}
    </div>
  );
}
