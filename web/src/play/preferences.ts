import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Look } from '../board/scene';
import type { Difficulty, Rules } from '../protocol';
import type { Autoplay } from '../rules/autoplay';
import { keep, recall } from '../ui/storage';

export interface Preferences {
  /** The rules of the next solo deal; absent until the player has chosen any. */
  readonly rules?: Rules;
  readonly deals: 'usual' | 'random' | Difficulty;
  /** "usual" is eager, but safe where a draw can't be undone. */
  readonly autoplay: Autoplay | 'usual';
  readonly twoTaps: boolean;
  readonly theme: 'system' | 'light' | 'dark';
  readonly faces: Look['faces'];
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

const saved = (): Preferences => ({ ...DEFAULTS, ...recall<Partial<Preferences>>('preferences') });

export const preferences = signal(saved());

export function prefer(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.peek(), ...change };
  keep('preferences', preferences.peek());
}

export function resetPreferences(): void {
  keep('preferences', undefined);
  preferences.value = DEFAULTS;
}

addEventListener('storage', (event) => {
  if (event.key === 'fortyrace.preferences') preferences.value = saved();
});

function matching(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener('change', () => {
    matches.value = list.matches;
  });
  return matches;
}

const systemStill = matching('(prefers-reduced-motion: reduce)');
const systemDark = matching('(prefers-color-scheme: dark)');
const scale = signal(devicePixelRatio);
addEventListener('resize', () => {
  scale.value = devicePixelRatio;
});

export const look = computed((): Look => {
  const { faces, fourColours, leftHanded, reducedMotion, theme } = preferences.value;
  const paper = (theme === 'system' ? systemDark.value : theme === 'dark') ? '#eeebe2' : '#fffefa';
  return { faces, fourColours, leftHanded, still: reducedMotion || systemStill.value, paper, scale: scale.value };
});

effect(() => {
  const { theme } = preferences.value;
  const page = document.documentElement;
  if (theme === 'system') delete page.dataset.theme;
  else page.dataset.theme = theme;
  page.style.setProperty('--paper', look.value.paper);
});
