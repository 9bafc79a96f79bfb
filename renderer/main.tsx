// Not from a stylesheet, where the list of bundled licences would miss it.
import '@fontsource-variable/inter/wght.css';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app';
import { boot } from './state/boot';

// Enter and Escape belong to the input method while it composes, so no control may hear of them.
window.addEventListener('keydown', (event) => event.isComposing && event.stopPropagation(), true);

void boot();
const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
