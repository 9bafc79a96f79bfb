import { BrowserWindow, type IpcMainInvokeEvent, session } from 'electron';
import type { Push, Route } from '../../../shared/window';
import { servePage } from '../../http/web/page-files';
import { builtFile } from '../assets';
import { PUSH_CHANNEL } from '../ipc-names';
import { bringForward } from './bring-forward';
import { frameOptions } from './frame';
import { grantOnly, LOCKED_DOWN } from './hardening';
import { PAGE_ORIGIN, PAGE_SCHEME } from './page-origin';

const PAGE_URL = `${PAGE_ORIGIN}/`;
const HUNG_PAGE_MS = 3000;

/** Belfry's own window. It exists only while it is open, so that closing gives its memory back. */
export class MainWindow {
  /** Whether closing would lose a draft. */
  unsaved = false;
  #window: BrowserWindow | null = null;
  #booted = false;
  #routeAtBoot: Route | null = null;
  #onAnswer: (() => void) | null = null;
  #bounds: Partial<Electron.Rectangle> = {};

  constructor(private readonly confirmDiscard: () => Promise<boolean>) {}

  get current(): BrowserWindow | null {
    return this.#window;
  }

  show(route: Route | null = null): void {
    if (route && this.#booted) this.push({ kind: 'navigate', route });
    else if (route) this.#routeAtBoot = route;
    if (this.#window) bringForward(this.#window);
    else this.#window = this.#create();
  }

  /** The page is ready for pushes. Gives the place that was asked for while it loaded. */
  boot(): Route | null {
    const route = this.#routeAtBoot;
    this.#routeAtBoot = null;
    this.#booted = true;
    this.unsaved = false;
    return route;
  }

  push(push: Push): void {
    if (this.#booted) this.#window?.webContents.send(PUSH_CHANNEL, push);
  }

  sent({ senderFrame }: IpcMainInvokeEvent): boolean {
    return (
      senderFrame === this.#window?.webContents.mainFrame && senderFrame.origin === PAGE_ORIGIN
    );
  }

  setUnsaved(unsaved: boolean): void {
    this.unsaved = unsaved;
    this.#onAnswer?.();
  }

  async #mayClose(): Promise<boolean> {
    await new Promise<void>((resolve) => {
      this.#onAnswer = resolve;
      setTimeout(resolve, HUNG_PAGE_MS);
      this.push({ kind: 'closing' });
    });
    return !this.unsaved || this.confirmDiscard();
  }

  #create(): BrowserWindow {
    const window = new BrowserWindow({
      ...frameOptions(),
      ...this.#bounds,
      webPreferences: {
        ...LOCKED_DOWN,
        session: pageSession(),
        preload: builtFile('node', 'preload.cjs'),
      },
    });
    window.webContents.on('will-frame-navigate', (event) => {
      const isReload = event.isMainFrame && event.url === PAGE_URL;
      if (!isReload) event.preventDefault();
    });
    window.webContents.on('render-process-gone', () => window.destroy());
    window.on('close', (event) => {
      this.#bounds = window.getNormalBounds();
      if (!this.unsaved) return;
      event.preventDefault();
      void this.#mayClose().then((may) => may && !window.isDestroyed() && window.destroy());
    });
    window.on('closed', () => {
      this.#window = null;
      this.#booted = false;
      this.unsaved = false;
    });
    // Loading is cut short only by the window closing.
    window.loadURL(PAGE_URL).catch(() => {});
    return window;
  }
}

function pageSession(): Electron.Session {
  const { defaultSession } = session;
  if (!defaultSession.protocol.isProtocolHandled(PAGE_SCHEME)) {
    grantOnly(defaultSession, []);
    defaultSession.protocol.handle(PAGE_SCHEME, ({ url }) =>
      servePage(new URL(url).pathname, "'none'"),
    );
  }
  return defaultSession;
}
