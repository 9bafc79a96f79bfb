import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { clipboard, dialog, shell } from 'electron';
import { Refusal } from '../../../shared/refusal';
import { VERSION } from '../../../shared/version';
import type { desktopCommands } from '../../../shared/window';
import type { Handlers } from '../../engine/commands/handler';
import { storageRefusal } from '../../engine/store/storage-errors';
import { requireAnswer } from '../../engine/store/user-paths';
import { answerOf } from '../answer-of';
import type { Desktop } from '../desktop';
import { systemLocale } from '../language';
import { dialogMessages } from '../messages';

export function desktopHandlers(desktop: Desktop): Handlers<typeof desktopCommands> {
  const { engine, window, opener } = desktop;
  // From Electron 43 a dialog no longer remembers its folder, and opens in Downloads.
  let lastFolder = homedir();

  async function choose(kind: 'openFile' | 'openDirectory'): Promise<string | null> {
    if (!window.current) return null;
    const { filePaths } = await answerOf(
      dialog.showOpenDialog(window.current, {
        defaultPath: lastFolder,
        properties: [kind, 'createDirectory'],
      }),
    );
    const [chosen = null] = filePaths;
    if (chosen) lastFolder = dirname(chosen);
    return chosen;
  }

  async function chooseSavePath(defaultPath: string): Promise<string | null> {
    if (!window.current) return null;
    const { canceled, filePath } = await answerOf(
      dialog.showSaveDialog(window.current, {
        defaultPath,
        properties: ['showOverwriteConfirmation'],
      }),
    );
    return canceled ? null : filePath;
  }

  return {
    'desktop.boot': () => ({
      route: window.boot(),
      locale: systemLocale(),
      platform: process.platform,
      version: VERSION,
    }),
    'desktop.openConversation': ({ runId }) => opener.openConversation(runId).then(() => null),
    'desktop.openHost': () => opener.openHost().then(() => null),
    'desktop.openLink': ({ url }) => shell.openExternal(url).then(() => null),
    async 'desktop.showWorktree'({ runId }) {
      const { review } = await engine.call('runs.get', { id: runId });
      if (!review) throw new Refusal('not-found', dialogMessages.noWorktree);
      shell.showItemInFolder(review.path);
      return null;
    },
    async 'desktop.copy'({ text }) {
      await clipboard.writeText(text);
      return null;
    },
    'desktop.chooseFolder': () => choose('openDirectory'),
    'desktop.chooseFile': () => choose('openFile'),
    'desktop.chooseSavePath': ({ name }) => chooseSavePath(name),
    async 'desktop.exportTasks'() {
      const path = await chooseSavePath('belfry-tasks.json');
      if (!path) return null;
      await requireAnswer(path, 'path');
      const document = JSON.stringify(await engine.call('export.tasks', {}), null, 2);
      await writeFile(path, `${document}\n`, { mode: 0o600 }).catch((error: unknown) => {
        throw storageRefusal(error, path) ?? error;
      });
      return path;
    },
    'desktop.setUnsaved'({ unsaved }) {
      window.setUnsaved(unsaved);
      return null;
    },
    'desktop.quit': () => desktop.askToQuit().then(() => null),
  };
}
