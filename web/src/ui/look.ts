import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { type Preferences, preferences } from './preferences';

/** How cards are drawn, as the player's preferences and the device decide it. */
export interface Look {
  readonly faces: Preferences['faces'];
  readonly fourColours: boolean;
  readonly leftHanded: boolean;
  readonly reducedMotion: boolean;
  /** Whether the main pointer is a finger. */
  readonly touch: boolean;
  /** The colour of a card. */
  readonly paper: string;
  /** Device pixels for each CSS pixel. */
  readonly scale: number;
}

function mediaSignal(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener('change', () => {
    matches.value = list.matches;
  });
  return matches;
}

const systemReducedMotion = mediaSignal('(prefers-reduced-motion: reduce)');
const systemDark = mediaSignal('(prefers-color-scheme: dark)');
const touch = mediaSignal('(pointer: coarse)');
const scale = signal(devicePixelRatio);
addEventListener('resize', () => {
  scale.value = devicePixelRatio;
});

export const look = computed((): Look => {
  const { faces, fourColours, leftHanded, reducedMotion, theme } = preferences.value;
  const paper = (theme === 'system' ? systemDark.value : theme === 'dark') ? '#eeebe2' : '#fffefa';
  return {
    faces,
    fourColours,
    leftHanded,
    reducedMotion: reducedMotion || systemReducedMotion.value,
    touch: touch.value,
    paper,
    scale: scale.value,
  };
});

effect(() => {
  const { theme } = preferences.value;
  const page = document.documentElement;
  if (theme === 'system') delete page.dataset.theme;
  else page.dataset.theme = theme;
  page.style.setProperty('--paper', look.value.paper);
});
