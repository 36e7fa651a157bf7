import { signal } from '@preact/signals';
import type { Difficulty, Rules } from '../protocol';
import type { Autoplay } from '../rules/autoplay';
import { readStored, writeStored } from './storage';

export interface Preferences {
  /** The rules of the next solo deal; absent until the player has chosen any. */
  readonly rules?: Rules;
  readonly deals: 'usual' | 'random' | Difficulty;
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

export function setPreferences(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.peek(), ...change };
  writeStored('preferences', preferences.peek());
}

export function resetPreferences(): void {
  writeStored('preferences', undefined);
  preferences.value = DEFAULTS;
}

addEventListener('storage', (event) => {
  if (event.key === 'fortyrace.preferences') preferences.value = saved();
});
