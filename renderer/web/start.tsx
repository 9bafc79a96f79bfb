import './web.css';
import './phone.css';
import type { ReactNode } from 'react';
import { App } from '../shell/app';
import { boot } from '../state/boot';
import { call } from '../state/bridge';
import { useApp } from '../state/store';
import { followAddress, readAddress } from './address-bar';
import { webBridge } from './bridge';
import { logIn, resume, shareLogin } from './login';
import { WebFrame } from './web-frame';

/** Connects the page to the engine that served it. */
export async function startInBrowser(): Promise<ReactNode> {
  window.belfry = webBridge;
  const code = readAddress();
  followAddress((later) => void logIn(later));
  shareLogin();
  await resume();
  if (code) await logIn(code);
  // Also when the rest of the start has to wait for a login.
  const { platform, version } = await call('desktop.boot', {});
  useApp.setState({ platform, version });
  void boot();

  useApp.subscribe(({ overview }) => {
    const theme = overview?.settings.theme ?? 'system';
    document.documentElement.style.colorScheme = theme === 'system' ? '' : theme;
  });
  return (
    <WebFrame>
      <App />
    </WebFrame>
  );
}
