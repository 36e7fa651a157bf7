import { home } from '../../rules/position';
import { preferences } from '../../ui/preferences';
import type { SeatEvent } from '../seat';

// Every sound is synthesised, so there is nothing to download.
let context: AudioContext | undefined;
let nextFree = 0;

function wake(): AudioContext | undefined {
  if (!preferences.peek().sounds) return undefined;
  context ??= new AudioContext();
  void context.resume();
  return context;
}

// Safari lets sound begin only in a click, and a race may begin long after the last one.
addEventListener('click', wake);

/** Reserves a start time for a sound. It returns nothing when sounds are off or too many are waiting. */
function nextSlot(): { audio: AudioContext; at: number } | undefined {
  const audio = wake();
  if (!audio) return undefined;
  const at = Math.max(audio.currentTime, nextFree);
  if (at > audio.currentTime + 0.6) return undefined;
  nextFree = at + 0.09;
  return { audio, at };
}

function fade(audio: AudioContext, source: AudioNode, at: number, volume: number, seconds: number): void {
  const gain = audio.createGain();
  gain.gain.setValueAtTime(volume, at);
  gain.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  source.connect(gain).connect(audio.destination);
}

/** A card sliding on cloth. */
function flick(frequency: number): void {
  const slot = nextSlot();
  if (!slot) return;
  const { audio, at } = slot;
  const buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  fade(audio, source.connect(new BiquadFilterNode(audio, { type: 'bandpass', frequency })), at, 0.22, 0.09);
  source.start(at);
}

function chime(semitones: number, seconds: number): void {
  const slot = nextSlot();
  if (!slot) return;
  const tone = new OscillatorNode(slot.audio, { frequency: 523.25 * 2 ** (semitones / 12) });
  fade(slot.audio, tone, slot.at, 0.05, seconds);
  tone.start(slot.at);
  tone.stop(slot.at + seconds);
}

export function soundOf(event: SeatEvent): void {
  if (!('moves' in event)) return;
  const now = home(event.after.position);
  if (now > home(event.before.position)) chime([0, 2, 4, 7, 9][now % 5] ?? 0, 0.3);
  else flick(event.moves[0] === 'draw' ? 2400 : 1100);
}

/** Calls a player who is looking elsewhere. */
export function bell(): void {
  for (const semitones of [12, 7, 12]) chime(semitones, 0.9);
}

export function fanfare(): void {
  for (const semitones of [0, 4, 7, 12, 16]) chime(semitones, 1.2);
}
