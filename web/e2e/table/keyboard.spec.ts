import { finishingMoves } from '../../src/rules/autoplay';
import { spoken } from '../../src/rules/card';
import { ends, isTransfer } from '../../src/rules/move';
import { topOf } from '../../src/rules/position';
import { expect, expectAccessible, test } from '../fixtures';
import { after, columnToColumn, dealt, find, wonGame } from './situations';
import { TablePage } from './table';

test('a whole race is won by keys alone, and every move is announced', async ({ page }) => {
  const game = wonGame('forty-and-eight');
  const table = new TablePage(page, 'keyboard');
  await table.prefer({ autoplay: 'off', reducedMotion: true });
  await table.race({ seed: game[0]?.seed });
  const log = page.getByRole('log', { name: 'Moves' });
  await page.keyboard.press('s');
  await expect(log).toContainText(/0 of 104 home\. Stock 64, pass 1 of 2\. \d+:\d\d left/);
  const heard = await log.evaluateHandle((region) => {
    const lines: string[] = [];
    const listen = (changes: MutationRecord[]) =>
      lines.push(...changes.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent ?? '')));
    new MutationObserver(listen).observe(region, { childList: true });
    return lines;
  });

  const expected: unknown[] = [];
  for (const [i, { position }] of game.entries()) {
    if (finishingMoves(position)) break;
    const move = game[i + 1]?.moves.at(-1);
    const [from, to] = move && isTransfer(move) ? ends(move) : [];
    const card = spoken((from ? topOf(position, from) : position.stock.at(-1))?.name ?? '');
    await page.keyboard.type(from && to ? from.replace('t', '') + to.replace('t', '') : 'd');
    const lines = to
      ? [`Picked up the ${card}. Can go to`, to === 'f' ? `${card} home` : `${card} to column ${to[1]}`]
      : [move === 'draw' ? `Drew the ${card}` : 'Redealt'];
    expected.push(...lines.map((line) => expect.stringContaining(line)));
  }
  expected.push(expect.stringContaining('home, 104 in all'), 'You did it!');
  await expect.poll(() => heard.jsonValue()).toEqual(expected);
  await expect(page.locator('.celebration')).toHaveCount(0);
  await expect(page.getByRole('button', { name: /Rematch/ }).first()).toBeVisible();
});

test('a screen reader can read every pile and play by activating them, and ? lists the keys', async ({ page }) => {
  const [start, move] = find((_, legal) => columnToColumn(legal));
  const [from, to] = ends(move);
  const table = new TablePage(page, 'keyboard');
  await table.open(start);
  const names = (start.position.tableau[1] ?? []).map(({ name }) => spoken(name)).reverse();
  await table.button('More').focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowRight');
  await expect(page.locator(':focus')).toHaveAccessibleName(new RegExp(`^column 2, ${names[0]}`));
  await page.keyboard.press('c');
  await expect(page.getByRole('log')).toContainText(names.join(', '));

  for (const pile of [from, to]) await table.pile(pile).dispatchEvent('click');
  await table.expectShows(after(start, move));
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('Draw, or redeal');
  await page.keyboard.press('d');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await table.expectShows(after(start, move));
});

test('with a Russian layout, D draws and Ctrl+Z undoes', async ({ page }) => {
  const start = dealt('forty-and-eight', '7');
  const table = new TablePage(page);
  await table.open(start, { reducedMotion: true });
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'в', code: 'KeyD' });
  await table.expectShows(after(start, 'draw'));
  const control = 2;
  await keyboard.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'я', code: 'KeyZ', modifiers: control });
  await table.expectShows(start);
});
