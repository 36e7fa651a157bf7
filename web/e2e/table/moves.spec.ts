import { spoken } from '../../src/rules/card';
import { ends, goesHome, isTransfer, type Move, transfer } from '../../src/rules/move';
import { isColumn, isFoundation } from '../../src/rules/pile';
import { cardsIn, columnsOf, type Position, play, topOf } from '../../src/rules/position';
import { bestTarget, planMove, runLength } from '../../src/rules/runs';
import { expect, expectAccessible, test } from '../fixtures';
import { after, columnToColumn, dealt, find, VARIANTS } from './situations';
import { PHONE, TablePage } from './table';

const RULES = VARIANTS['forty-and-eight'];

/** Every way to pick up two or more cards in sequence and put them on another column. */
function runMoves(position: Position) {
  const columns = columnsOf(position);
  return columns.flatMap((from) => {
    const count = runLength(RULES, position, from);
    const others = count > 1 ? columns.filter((to) => to !== from) : [];
    return others.map((to) => ({ move: transfer(from, to), count, plan: planMove(RULES, position, from, count, to) }));
  });
}

for (const input of ['mouse', 'touch', 'keyboard'] as const) {
  test.describe(`by ${input}`, () => {
    if (input === 'touch') test.use(PHONE);

    test('legal targets light up, a legal move is made, undone and redone, and an illegal one is explained', async ({
      page,
    }) => {
      const [start, { move, legal, wrong }] = find((position, legal) => {
        const move = columnToColumn(legal);
        if (!move) return undefined;
        const [from] = ends(move);
        const wrong = columnsOf(position).find((to) => to !== from && !legal.includes(`${from}-${to}`));
        return wrong && position.stock.length < 64 ? { move, legal, wrong } : undefined;
      });
      const [from, to] = ends(move);
      const table = new TablePage(page, input);
      await table.open(start);
      await table.lift(from);
      const lit = () => page.locator('.light').evaluateAll((lights) => lights.map((light) => light.dataset.on).sort());
      await expect.poll(lit).toEqual(
        legal
          .filter(isTransfer)
          .filter((each) => ends(each)[0] === from)
          .map((each) => ends(each)[1])
          .sort(),
      );
      await table.drop(wrong);
      await expect(page.getByText('columns build down in the same suit')).toBeVisible();
      await table.expectShows(start);

      await table.move(`${from}-${to}`);
      await table.move('draw');
      await table.expectShows(after(start, move, 'draw'));
      await table.undo();
      await table.undo();
      await table.expectShows(start);
      await table.redo();
      await table.expectShows(after(start, move));
    });

    test('a run moves through the empty columns as one step, and one too long says how many can move', async ({
      page,
    }) => {
      const [start, { run, long }] = find((position) => {
        const all = runMoves(position);
        const run = all.find(({ plan }) => 'moves' in plan);
        const long = all.find(({ plan }) => 'refusal' in plan && plan.refusal.startsWith('Only'));
        return run && long && { run, long };
      });
      const table = new TablePage(page, input);
      await table.open(start);
      await table.move(long.move, long.count);
      await expect(
        page.getByText(new RegExp(`Only \\d cards? can move, not ${long.count}: .*empty column`)),
      ).toBeVisible();
      await table.move(run.move, run.count);
      const moved = after(start, ...('moves' in run.plan ? run.plan.moves : []));
      await table.expectShows(moved);
      await page.reload();
      await table.expectShows(moved);
      await table.undo();
      await table.expectShows(start);
    });

    test('the best move builds rather than spend an empty column, and a double-click plays one card', async ({
      page,
    }) => {
      const [start, move] = find((position) => {
        const to = bestTarget(RULES, position, 'w');
        const empty = position.tableau.some((column) => column.length === 0);
        const builds = to && isColumn(to) && topOf(position, to) && empty && position.waste.length > 1;
        return builds && bestTarget(RULES, play(position, `w-${to}`), 'w') ? transfer('w', to) : undefined;
      });
      const table = new TablePage(page, input);
      await table.open(start);
      if (input === 'keyboard') await table.playBest('w');
      else await table.tap('w', 1, 2);
      await table.expectShows(after(start, move));
    });

    test('a covered card is shown whole and never played, and all of the waste can be looked through', async ({
      page,
    }) => {
      const [start, column] = find(
        (position, legal) =>
          position.waste.length > 52 &&
          columnsOf(position).find(
            (pile) =>
              cardsIn(position, pile).length > 2 && legal.filter(isTransfer).some((move) => ends(move)[0] === pile),
          ),
      );
      const table = new TablePage(page, input);
      await table.open(start);
      if (input === 'keyboard') await table.pile(column).press('ArrowUp');
      else await table.tap(column, 2);
      const covered = cardsIn(start.position, column).at(-2)?.name ?? '';
      const topmost = await page.locator('.peeked').evaluate((card) => {
        const { x, y, width, height } = card.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height - 3)?.getAttribute('data-card');
      });
      expect(topmost).toBe(covered);

      if (input === 'keyboard') await page.keyboard.press('l');
      else await table.press(page.getByRole('button', { name: /more in the waste/ }));
      const listed = page.getByRole('list', { name: 'Cards in the waste' }).getByRole('img');
      await expect
        .poll(() => listed.evaluateAll((cards) => cards.map((card) => card.ariaLabel)))
        .toEqual(start.position.waste.map(({ name }) => spoken(name)));
      if (input === 'touch') await expectAccessible(page);
      await page.reload();
      await table.expectShows(start);
    });

    test('the empty stock redeals in first-pass order, and shows the cards and passes left', async ({ page }) => {
      const start = after(dealt('forty-and-eight', '7'), ...Array<Move>(63).fill('draw'));
      const table = new TablePage(page, input);
      await table.open(start);
      await expect(table.pile('stock')).toHaveText('1pass 1/2');
      for (const move of ['draw', 'redeal', 'draw', 'draw'] as const) await table.move(move);
      await expect(table.pile('stock')).toHaveText('62pass 2/2');
      expect((await table.board()).waste).toEqual(start.position.waste.slice(0, 2).map(({ name }) => name));
    });

    test('in Lower 48 a card comes back from its foundation, and stays down', async ({ page }) => {
      const [start, move] = find(
        (_, legal) => !legal.some(goesHome) && legal.filter(isTransfer).find((each) => isFoundation(ends(each)[0])),
        'lower-48',
      );
      const table = new TablePage(page, input);
      await table.open(start, { autoplay: 'eager' });
      await table.move(move);
      await table.expectShows(after(start, move));
      await expect(table.pile(ends(move)[1])).toHaveAccessibleName(/held back/);
    });
  });
}

test.describe('on a phone', () => {
  test.use(PHONE);

  test('with the option, one tap picks a card up and another puts it down', async ({ page }) => {
    const [start, move] = find((_, legal) => columnToColumn(legal));
    const table = new TablePage(page, 'touch');
    await table.open(start, { twoTaps: true });
    await table.tap(ends(move)[0]);
    await expect(page.locator('.chosen')).toHaveCount(1);
    await table.expectShows(start);
    await table.tap(ends(move)[1]);
    await table.expectShows(after(start, move));
  });

  test('a held card shows until it is let go, and dragging down is never taken for a scroll', async ({ page }) => {
    const start = dealt('forty-and-eight', '7');
    const table = new TablePage(page, 'touch');
    await table.open(start);
    await page.evaluate(() => addEventListener('pointercancel', () => document.body.classList.add('scrolled')));
    const point = await table.pointAt('t1', 5);
    await table.pointer('down', point, Date.now() / 1000 - 1);
    await expect(page.locator('.peeked')).toHaveCount(1);
    for (const y of [200, 350, 500]) await table.pointer('move', { x: point.x, y });
    await table.pointer('up', point);
    await expect(page.locator('.peeked, .scrolled')).toHaveCount(0);
    await expect(page.locator('html')).toHaveCSS('overscroll-behavior-y', 'none');
    await table.expectShows(start);
  });
});
