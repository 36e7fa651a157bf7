import { expect } from '../fixtures';
import { accept, button, expectAccessibleInBothThemes, host, test } from './steps';

test('the host picks a way to play and has one next step, and a guest sees the way and any change to it', async ({
  page: ann,
  visitor,
}) => {
  const { code } = await host(ann, 'Ann', { seed: '' });
  const bo = await accept(await visitor(), `/r/${code}`, 'Bo');
  const seen = bo.getByRole('region', { name: 'Settings' });
  await expect(button(bo, 'Ready')).toBeVisible();
  await expect(button(ann, 'Ready')).toBeHidden();
  for (const [way, facts] of [
    ['Match', /Strict.*HintsNone.*1 minute once someone clears/],
    ['Family', /Winnable, easy.*Evened out.*3 each/],
    ['Classic', /within 20 minutes.*3 each.*1 minute once someone clears/],
    ['Quick', /within 5 minutes.*With 52 cards home.*30 seconds once someone clears/],
  ] as const) {
    await button(ann, new RegExp(`^${way}`)).click();
    await expect(seen).toContainText(`Way to play${way}.`);
    await expect(seen).toContainText(facts);
  }

  await ann.getByText('More settings').click();
  await ann.getByLabel('Variant').selectOption('custom');
  await ann.getByLabel(/^Decks/).selectOption('3');
  await expect(seen).toContainText(/Way to playQuick\..*With 78 cards home/);
  await ann.getByLabel(/^Hints/).selectOption('Unlimited');
  await expect(seen).toContainText(/Quick, with changes.*HintsUnlimited/);
  await expectAccessibleInBothThemes(ann);
  await button(ann, /^Quick With changes/).click();
  await expect(seen).toContainText(/Way to playQuick\..*3 each/);
});
