// What a browser does in place of the desktop.
import { Refusal } from '../../shared/refusal';
import { MINUTE } from '../../shared/time';
import { VERSION } from '../../shared/version';
import { RECORD_COUNT_HEADER, WEB_PATHS } from '../../shared/web';
import type { DesktopCommandName, WindowInput, WindowOutput } from '../../shared/window';
import { call, valueOf } from '../state/bridge';
import { askForFolder } from './folder-dialog';
import { words } from './messages';
import { post, replyOf } from './post';

type StandIns = {
  [Name in DesktopCommandName | 'export.records']: (
    input: WindowInput<Name>,
  ) => WindowOutput<Name> | Promise<WindowOutput<Name>>;
};

/** The window offers none of these in a browser. */
function absent(): never {
  throw new Refusal('unavailable', words.desktopOnly);
}

function download(name: string, content: Blob): string {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MINUTE);
  return name;
}

function pickFile(): Promise<File | undefined> {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

const holdPage = (event: Event): void => event.preventDefault();

export const standIns: StandIns = {
  'desktop.boot': () => ({
    route: null,
    locale: navigator.language,
    platform: /Mac|iP/.test(navigator.userAgent) ? 'darwin' : 'other',
    version: VERSION,
  }),
  'desktop.openConversation': absent,
  'desktop.openHost': absent,
  'desktop.showWorktree': absent,
  'desktop.quit': absent,
  'desktop.openLink'({ url }) {
    if (/^https?:/i.test(url)) window.open(url, '_blank', 'noopener,noreferrer');
    return null;
  },
  'desktop.copy': ({ text }) => navigator.clipboard.writeText(text).then(() => null),
  'desktop.chooseFolder': askForFolder,
  async 'desktop.chooseFile'() {
    const file = await pickFile();
    if (!file) return null;
    const query = new URLSearchParams({ name: file.name });
    return valueOf(await replyOf<string>(await post(`${WEB_PATHS.upload}?${query}`, file)));
  },
  'desktop.chooseSavePath': ({ name }) => name,
  async 'export.records'({ path, requestId, ...filter }) {
    const response = await post(WEB_PATHS.records, filter);
    if (!response.ok) return valueOf(await replyOf<never>(response));
    download(path, await response.blob());
    return { records: Number(response.headers.get(RECORD_COUNT_HEADER)) };
  },
  async 'desktop.exportTasks'() {
    const json = JSON.stringify(await call('export.tasks', {}), null, 2);
    return download('belfry-tasks.json', new Blob([`${json}\n`], { type: 'application/json' }));
  },
  'desktop.setUnsaved'({ unsaved }) {
    if (unsaved) window.addEventListener('beforeunload', holdPage);
    else window.removeEventListener('beforeunload', holdPage);
    return null;
  },
};
