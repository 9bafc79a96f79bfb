import { BrowserWindow, session } from 'electron';
import { conversationTitleIn, SELECTION_KEY, selectionOf } from '../../engine/dsh/web-page';
import { APP_ICON, builtFile } from '../assets';
import { CONVERSATION_SWITCH } from '../ipc-names';
import { bringForward } from './bring-forward';
import { grantOnly, keepAt, LOCKED_DOWN } from './hardening';

export interface HostPage {
  origin: string;
  cookie: { name: string; value: string } | null;
  /** Null: DSH's page as it opens by itself. */
  conversationId: string | null;
  title: string;
}

interface Slot {
  window: BrowserWindow;
  page: HostPage;
}

/**
 * Windows that show DSH's own page. The page keeps its selection in localStorage, so each open
 * window has a partition of its own. Electron never frees one, so they are numbered and reused.
 */
export class ConversationWindows {
  readonly #slots: (Slot | null)[] = [];

  /** Rejects, leaving no window, if the page does not load. */
  async open(page: HostPage): Promise<void> {
    const window = this.#find(page) ?? this.#create(page);
    const { webContents } = window;
    bringForward(window);
    try {
      if (page.cookie) {
        // Without an expiry it stays in memory.
        const cookie = { ...page.cookie, url: page.origin, httpOnly: true };
        await webContents.session.cookies.set({ ...cookie, sameSite: 'strict' });
      }
      if (webContents.isLoading() || (await isShowing(window, page))) return;
      await window.loadURL(page.origin);
    } catch (error) {
      if (window.isDestroyed()) return;
      window.destroy();
      throw error;
    }
  }

  #find({ origin, conversationId }: HostPage): BrowserWindow | undefined {
    return this.#slots.find(
      (slot) => slot?.page.origin === origin && slot.page.conversationId === conversationId,
    )?.window;
  }

  #create(page: HostPage): BrowserWindow {
    const number = [...this.#slots, null].indexOf(null);
    const partition = session.fromPartition(`conversation-${number}`);
    grantOnly(partition, ['clipboard-sanitized-write']);
    const window = new BrowserWindow({
      width: 1180,
      height: 820,
      title: page.title,
      icon: APP_ICON,
      autoHideMenuBar: true,
      webPreferences: {
        ...LOCKED_DOWN,
        session: partition,
        preload: builtFile('node', 'conversation-preload.cjs'),
        additionalArguments: [CONVERSATION_SWITCH + encodeURIComponent(page.conversationId ?? '')],
      },
    });
    this.#slots[number] = { window, page };
    window.on('closed', () => (this.#slots[number] = null));
    window.on('page-title-updated', (event, pageTitle) => {
      event.preventDefault();
      window.setTitle(conversationTitleIn(pageTitle) ?? page.title);
    });
    keepAt(() => page.origin, window.webContents);
    return window;
  }
}

/** The user may have moved to another conversation since the window was opened. */
async function isShowing({ webContents }: BrowserWindow, page: HostPage): Promise<boolean> {
  if (webContents.getURL() === '' || webContents.isCrashed()) return false;
  if (page.conversationId === null) return true;
  const selection: unknown = await webContents.executeJavaScript(
    `localStorage.getItem(${JSON.stringify(SELECTION_KEY)})`,
  );
  return selection === selectionOf(page.conversationId);
}
