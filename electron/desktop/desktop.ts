import { app, dialog } from 'electron';
import { Refusal, type Problem } from '../../shared/refusal';
import type { Language, Text } from '../../shared/text';
import type { Engine } from '../engine/engine';
import { answerOf } from './answer-of';
import { languageFor } from './language';
import { dialogMessages } from './messages';
import { quitWarning } from './quit-warning';
import { MainWindow } from './windows/main-window';
import { Opener } from './windows/opener';

type Used = 'call' | 'execute' | 'home' | 'link' | 'settings' | 'notices' | 'events' | 'log';

/** What the tray, the notifications and the window's calls all act through. */
export class Desktop {
  readonly window = new MainWindow(() => {
    const { discardTitle, draftIsLost, discard } = dialogMessages;
    // Whoever is still typing must not lose the draft to an Enter.
    return this.#confirm(discardTitle, draftIsLost[this.language], discard, { byEnter: false });
  });
  readonly opener: Opener;

  constructor(readonly engine: Pick<Engine, Used>) {
    this.opener = new Opener(engine, this.window);
  }

  get language(): Language {
    return languageFor(this.engine.settings.current.language);
  }

  /** Does what a click asked for, and shows why if it cannot be done. */
  attempt(action: () => unknown): void {
    new Promise((resolve) => resolve(action())).catch((error: unknown) =>
      this.#ask(dialogMessages.didNotWork, this.problemOf(error).message[this.language], [
        dialogMessages.ok,
      ]),
    );
  }

  problemOf(error: unknown): Problem {
    if (error instanceof Refusal) return error.problem;
    this.engine.log.error('on the desktop', error);
    return { code: 'internal', field: null, message: dialogMessages.unexpected };
  }

  async askToQuit(): Promise<void> {
    const overview = await this.engine.call('overview', {});
    const warning = quitWarning(overview, this.window.unsaved, this.language, Date.now());
    const { quitTitle, quit } = dialogMessages;
    const byEnter = !this.window.unsaved;
    if (!warning || (await this.#confirm(quitTitle, warning, quit, { byEnter }))) app.quit();
  }

  async #confirm(
    question: Text,
    detail: string,
    yes: Text,
    { byEnter }: { byEnter: boolean },
  ): Promise<boolean> {
    const buttons = [dialogMessages.cancel, yes];
    return (await this.#ask(question, detail, buttons, byEnter ? 1 : 0)) === 1;
  }

  /** Gives the index of the button. The first is for Escape, and `defaultId` for Enter. */
  async #ask(message: Text, detail: string, buttons: Text[], defaultId = 0): Promise<number> {
    const options: Electron.MessageBoxOptions = {
      type: 'warning',
      title: message[this.language],
      message: message[this.language],
      detail,
      buttons: buttons.map((button) => button[this.language]),
      cancelId: 0,
      defaultId,
      noLink: true,
    };
    // On macOS a dialog without a window stops the event loop, and with it the clock.
    if (this.window.current || process.platform === 'darwin') this.window.show();
    const parent = this.window.current;
    const answer = parent ? dialog.showMessageBox(parent, options) : dialog.showMessageBox(options);
    return (await answerOf(answer)).response;
  }
}
