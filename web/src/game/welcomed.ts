import { storedSignal } from '../ui/storedSignal';

/** Whether this browser has played a game, or finished the guided one. */
export const welcomed = storedSignal<boolean>('welcomed', false);
