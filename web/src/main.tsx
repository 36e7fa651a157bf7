import { render } from 'preact';
import './style/tokens.css';
import './style/base.css';
import './style/controls.css';
import './play/preferences';
import { App } from './App';
import { followLinks } from './ui/navigate';

followLinks();
render(<App />, document.getElementById('app') ?? document.body);
