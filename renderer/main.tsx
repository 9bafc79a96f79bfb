// Not from a stylesheet, where the list of bundled licences would miss it.
import '@fontsource-variable/inter/wght.css';
import './ui/tokens.css';
import './ui/base.css';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app';
import { boot } from './state/boot';
import { inBrowser } from './state/store';

// Enter and Escape belong to the input method while it composes, so no control may hear of them.
window.addEventListener('keydown', (event) => event.isComposing && event.stopPropagation(), true);

async function start(): Promise<ReactNode> {
  if (inBrowser) return (await import('./web/start')).startInBrowser();
  void boot();
  return <App />;
}

const root = document.getElementById('root');
if (root) void start().then((page) => createRoot(root).render(page));
