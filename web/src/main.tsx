import { render } from 'preact';
import './style/tokens.css';
import './style/base.css';
import './style/controls.css';
import { followLinks } from './ui/navigate';
import { Toasts } from './ui/toast';

followLinks();
render(<Toasts />, document.getElementById('app') ?? document.body);
