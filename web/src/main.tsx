import { effect } from '@preact/signals';
import { render } from 'preact';
import './polyfills';
import './style/fonts.css';
import './style/tokens.css';
import './style/base.css';
import './style/controls.css';
import './style/banner.css';
import { App } from './App';
import './style/contrast.css';
import { sweepUnsent } from './game/unsentSweep';
import { followUploads, refusedUpload } from './net/uploads';
import { startWorker } from './net/worker';
import { look } from './ui/look';
import { followLinks } from './ui/navigate';
import { toast } from './ui/toast';
import { updateTranslatedText } from './ui/translation';

effect(() => void document.documentElement.classList.toggle('in-motion', !look.value.reducedMotion));
// In a browser that is too old, browserCheck.ts has taken this element away.
const root = document.getElementById('app');
if (root) {
  followLinks();
  updateTranslatedText();
  render(<App />, root);
  startWorker();
  followUploads();
  void sweepUnsent();
  refusedUpload.subscribe((game) => game && toast(`A game couldn’t be added to your history. ${game.reason}`));
}
