import { expect, test } from '@playwright/test';
import { Variants } from '../protocol';
import { asksForEndgame, asksForSolo, choicesIn, soloAddress } from './soloAddress';

const url = (address: string) => new URL(address, 'https://cards.example');
const OWN = { decks: 1, columns: 9, rows: 2, passes: 3, build: 'any', takeback: true } as const;

test('a seed is read however it was typed, up to the largest', () => {
  for (const typed of [
    '12345',
    '012345',
    '%2312345',
    '12,345',
    '12+345',
    '%2012345',
    '１２３４５',
    '12345=',
    'seed=12_345',
  ]) {
    expect(asksForSolo(url(`/?${typed}`)), typed).toBe(true);
    expect(choicesIn(url(`/?fbclid=7x&${typed}`)), typed).toEqual({ seed: '12345', rules: Variants[0].rules });
  }
  for (const seed of ['0', '18446744073709551615']) expect(choicesIn(url(`/?${seed}`)).seed).toBe(seed);
});

test('every game’s address gives that game back, and a variant goes by its name too', () => {
  for (const rules of [...Variants.map((each) => each.rules), OWN]) {
    for (const seed of ['7', undefined]) expect(choicesIn(url(soloAddress({ seed, rules })))).toEqual({ seed, rules });
  }
  for (const { name, rules } of Variants) {
    expect(choicesIn(url(`/?play&variant=${encodeURIComponent(name.toUpperCase())}`)).rules).toEqual(rules);
  }
  for (const typed of ['Napoleon’s Exile', 'napoleons exile', 'Napoleon´s Exile', '60 thieves', '80-Thieves']) {
    const id = { 6: 'sixty-thieves', 8: 'eighty-thieves' }[typed.charAt(0)] ?? 'napoleons-exile';
    expect(choicesIn(url(`/?play&variant=${typed}`)).rules, typed).toEqual(Variants.find((v) => v.id === id)?.rules);
  }
  expect(choicesIn(url('/?play&variant=40%20%26%208')).rules).toEqual(Variants[0].rules);
});

test('an address that names no game that can be dealt says why', () => {
  for (const [query, why] of Object.entries({
    '-5': '“-5” is not a deal number',
    '−5': '“−5” is not a deal number',
    '5.5': '“5.5” is not a deal number',
    'seed=abc': '“abc” is not a deal number',
    '18446744073709551616': 'The largest is 18446744073709551615.',
    '5&variant=klondike': 'There is no variant “klondike”. Choose from Forty and Eight, ',
    '5&variant=custom': 'The number of decks must be from 1 to 4, and none is given.',
    '5&decks=2&columns=17&rows=1&passes=1': 'The number of columns must be from 4 to 16, not “17”.',
    '5&decks=2&columns=8&rows=1.5&passes=1': 'The number of rows must be from 1 to 10, not “1.5”.',
    '5&decks=2&columns=8&rows=1&passes=1&build=up': 'must be alternate, any or suit, not “up”.',
    '5&decks=1&columns=11&rows=5&passes=1': '11 columns of 5 need 55 cards, and 1 deck has only 52.',
  })) {
    expect(asksForSolo(url(`/?${query}`)), query).toBe(true);
    expect(() => choicesIn(url(`/?${query}`)), query).toThrow(why);
  }
});

test('the parameters that other sites add ask for no game', () => {
  for (const address of ['/', '/?utm_source=5', '/?ref', '/rules?5']) expect(asksForSolo(url(address))).toBe(false);
});

test('an endgame has an address of its own', () => {
  const address = soloAddress({ seed: '7', rules: Variants[0].rules }, true);
  expect([address, asksForEndgame(url(address)), asksForEndgame(url('/?7'))]).toEqual(['/?7&endgame', true, false]);
  expect(choicesIn(url(address)).seed).toBe('7');
});
