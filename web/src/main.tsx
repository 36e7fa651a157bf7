import { effect } from '@preact/signals';
import { render } from 'preact';
import './style/tokens.css';
import './style/base.css';
import './style/controls.css';
import './style/banner.css';
import { App } from './App';
import { look } from './ui/look';
import { followLinks } from './ui/navigate';

followLinks();
effect(() => void document.documentElement.classList.toggle('in-motion', !look.value.reducedMotion));
render(<App />, document.getElementById('app') ?? document.body);
