import { automaticMove, finishingMoves, movesHome } from '../../src/rules/autoplay';
import { ends, goesHome, isTransfer, type Move, type Transfer } from '../../src/rules/move';
import { home, type Position, play, topOf } from '../../src/rules/position';
import { isStuck } from '../../src/rules/stuck';
import { expect, expectAccessible, test } from '../fixtures';
import { after, dealt, find, VARIANTS, wonGame } from './situations';
import { TablePage } from './table';

const RULES = VARIANTS['forty-and-eight'];
const homeward = (legal: Move[]) => legal.filter(isTransfer).filter(goesHome);
const next = (position: Position, mode: 'eager' | 'safe') => automaticMove(RULES, position, mode, new Set());

/** A quiet position whose next draw is the only card to go home for two draws: by itself, but not safely. */
const [beforeUnsafe] = find((position, legal) => {
  const drawn = play(position, 'draw');
  const quiet = position.stock.length > 1 && homeward(legal).length === 0;
  return (
    quiet &&
    !next(drawn, 'safe') &&
    next(drawn, 'eager') &&
    movesHome(drawn).length === 1 &&
    !movesHome(play(drawn, 'draw')).length
  );
});

test('undo takes an automatic move back, and the card stays down through moves and a reload until it is sent up', async ({
  page,
}) => {
  const table = new TablePage(page);
  await table.open(beforeUnsafe, { autoplay: 'usual' });
  const drawn = after(beforeUnsafe, 'draw');
  await table.move('draw');
  await table.expectShows(after(drawn, 'w-f'));
  await table.undo();
  await table.expectShows(drawn);
  await table.undo();
  await table.redo();
  await table.expectShows(drawn);
  await page.reload();
  await expect(page.locator('.card.held')).toHaveCount(1);
  await table.undo();
  await table.move('draw');
  await table.expectShows(drawn);
  await table.playBest('w');
  await table.expectShows(after(drawn, 'w-f'));
  await expect(page.locator('.card.held')).toHaveCount(0);
});

test('twins that want the same spot wait for the player', async ({ page }) => {
  const [start] = find((position, legal) => {
    const drawn = play(position, 'draw');
    const twin = homeward(legal).some((move) => topOf(position, ends(move)[0])?.name === topOf(drawn, 'w')?.name);
    return position.stock.length > 0 && twin && !next(drawn, 'eager');
  });
  const table = new TablePage(page);
  await table.open(start, { autoplay: 'usual' });
  await table.move('draw');
  await table.expectShows(after(start, 'draw'));
});

test('a no-peek race autoplays safely, and its Undo says why it is closed', async ({ page }) => {
  const table = new TablePage(page);
  await table.prefer({});
  const { code } = await table.createRoom({ preset: 'strict', seed: beforeUnsafe.seed, countdownSeconds: 0 });
  await table.playAhead(code, beforeUnsafe.moves);
  await table.goto(`/r/${code}`);
  await table.move('draw');
  await table.expectShows(after(beforeUnsafe, 'draw'));
  await expect(table.button('Undo')).toBeDisabled();
  await table.undo();
  await expect(page.getByText('a card’s first draw, and every move before it, is final')).toBeVisible();
  await expect(table.button(/Hint|Restart/)).toHaveCount(0);
  await table.move('w-f');
  await table.undo();
  await table.expectShows(after(beforeUnsafe, 'draw'));
  await expectAccessible(page);
});

test('a won position finishes itself, is celebrated, and counts in the statistics', async ({ page }) => {
  const game = wonGame('forty-and-eight');
  const at = game.findIndex(({ position }) => finishingMoves(position));
  const [start, move] = [game[at - 1], game[at]?.moves.at(-1)];
  if (!start || !move) throw new Error('The record never comes to a won position.');
  const table = new TablePage(page);
  await table.open(start);
  await table.move(move);
  // The ring is stopped where it begins, and made to answer a hit test.
  await page.locator('.celebration').evaluate((ring) => {
    for (const flight of ring.getAnimations({ subtree: true })) flight.pause();
    ring.style.pointerEvents = 'auto';
  });
  await page.getByRole('button', { name: 'Same deal again' }).click({ trial: true });
  await expect(page.getByRole('heading', { name: 'You won!' })).toBeVisible();
  await expect(page.getByText(/\d+ moves/)).toBeVisible();
  await expectAccessible(page);
  const variants = async () => (await (await page.request.get('/api/me/statistics')).json()).variants;
  await expect.poll(variants).toMatchObject([{ variant: 'forty-and-eight', played: 1, won: 1, bestHome: 104 }]);

  await test.step('Back from the replay finds the game won, and not dealt again', async () => {
    await page.getByRole('link', { name: 'Replay' }).click();
    await expect(page).toHaveURL(/view=replay/);
    await page.goBack();
    await expect(page.getByRole('heading', { name: 'You won!' })).toBeVisible();
    await page.reload();
    await expect(page.getByRole('link', { name: 'Replay' })).toBeVisible();
    await page.getByRole('button', { name: 'Same deal again' }).click();
    await table.expectShows(dealt(start.variant, start.seed));
  });
});

test('the notice comes with the last useful move, and goes with Undo', async ({ page }) => {
  const rules = VARIANTS['forty-thieves'];
  const [start, move] = find(
    (position, legal) => position.stock.length < 2 && legal.find((each) => isStuck(rules, play(position, each))),
    'forty-thieves',
  );
  const table = new TablePage(page);
  await table.open(start);
  const notice = page.getByText('No useful move is left');
  await expect(notice).toBeHidden();
  await table.move(move);
  await expect(notice).toBeVisible();
  await expectAccessible(page);
  await table.undo();
  await expect(notice).toBeHidden();
});

test('finishing asks first, and sends up whatever can go', async ({ page }) => {
  const [start, total] = find(
    (position) => movesHome(position).length > 2 && home(position) + movesHome(position).length,
  );
  const table = new TablePage(page);
  await table.open(start);
  const confirm = page.getByRole('dialog').getByRole('button', { name: `Finish with ${total} home` });
  await table.button(`Finish with ${total} home`).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await table.expectShows(start);
  await page.keyboard.press('q');
  await confirm.click();
  await expect(page.getByRole('heading', { name: `${total} of 104 home` })).toBeVisible();
  const address = await page.getByRole('link', { name: 'Show me a win' }).getAttribute('href');
  const { standings } = await (await page.request.get(address?.replace('/r/', '/api/rooms/') ?? '')).json();
  expect(standings).toMatchObject([{ home: total, outcome: 'resigned' }]);
});

test('a card that is held back keeps its sign when it is built on', async ({ page }) => {
  const [start, moves] = find((_, legal) => {
    const buildOn = (up: Transfer) => legal.filter(isTransfer).find((on) => ends(on)[1] === ends(up)[0]);
    const up = homeward(legal).find(buildOn);
    const on = up && buildOn(up);
    return up && on && { up, on };
  });
  const table = new TablePage(page);
  await table.open(start);
  await table.move(moves.up);
  await table.undo();
  await table.move(moves.on);
  await table.expectShows(after(start, moves.on));
  await expect(page.locator('.card.held')).toBeVisible();
});
