import { signal } from '@preact/signals';
import { readStored, writeStored } from '../net/storage';
import type { Difficulty, Rules } from '../protocol';
import type { Autoplay } from '../rules/autoplay';
import { isCustom } from '../rules/variant';

export interface Preferences {
  /** The rules of the next solo deal; absent until the player has chosen any. */
  readonly rules?: Rules;
  /** The custom rules that the player chose last, which stay on offer while they play a named variant. */
  readonly customRules?: Rules;
  /** "rising" deals start easy, and get harder with each of `wins`. */
  readonly deals: 'usual' | 'rising' | 'random' | Difficulty;
  /** The seeds of the rising deals that the player has won. */
  readonly wins?: readonly string[];
  /** "usual" is eager, but safe where a draw can't be undone. */
  readonly autoplay: Autoplay | 'usual';
  readonly twoTaps: boolean;
  readonly theme: 'system' | 'light' | 'dark';
  readonly faces: 'auto' | 'classic' | 'large';
  readonly fourColours: boolean;
  readonly leftHanded: boolean;
  readonly reducedMotion: boolean;
  readonly sounds: boolean;
}

const DEFAULTS: Preferences = {
  deals: 'usual',
  autoplay: 'usual',
  twoTaps: false,
  theme: 'system',
  faces: 'auto',
  fourColours: false,
  leftHanded: false,
  reducedMotion: false,
  sounds: false,
};

const saved = (): Preferences => ({ ...DEFAULTS, ...readStored<Partial<Preferences>>('preferences') });

export const preferences = signal(saved());

/** Only what the player has chosen is stored, so that a choice can be told from a default. */
export function setPreferences(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.peek(), ...change };
  writeStored('preferences', { ...readStored<Partial<Preferences>>('preferences'), ...change });
}

/** Sets the rules of the next solo deal. */
export function chooseRules(rules: Rules): void {
  const { rules: before, customRules } = preferences.peek();
  setPreferences({ rules, customRules: [rules, before].find((each) => each && isCustom(each)) ?? customRules });
}

export function resetPreferences(): void {
  writeStored('preferences', undefined);
  preferences.value = DEFAULTS;
}

addEventListener('storage', (event) => {
  if (event.key === 'fortyrace.preferences') preferences.value = saved();
});
