import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import { stringify } from 'yaml';
import type { InputOf, OutputOf } from '../../../../shared/commands';
import { invalid, Refusal } from '../../../../shared/refusal';
import { workspaceOf, type Task } from '../../../../shared/task';
import { decodeText } from '../../store/decode-text';
import { isWithin } from '../../store/is-within';
import { requireAnswer } from '../../store/user-paths';
import { mapInSlices } from '../bulk';
import type { TaskChanges } from '../changes';
import { folded } from '../naming';
import { holdsOf, type HoldParts } from '../transfer/holds';
import { keysOf, type Names } from '../transfer/keys';
import { fileProblems } from '../transfer/messages';
import { linkShelf, readLinks, type Link } from './links';
import { applyProblems } from './messages';
import { markdownUnder, readStart } from './source';
import { digestOf, readTaskFile } from './task-file';

interface Parts extends HoldParts {
  changes: TaskChanges;
}

/** With no folder, it only gives the files' text. */
export async function exportFiles(
  parts: Parts,
  { id, folder }: InputOf<'export.files'>,
): Promise<OutputOf<'export.files'>> {
  const chosen =
    id === undefined
      ? parts.tasks.all().filter((task) => !task.proposed)
      : [parts.changes.require(id)];
  const names = namesIn(parts);
  const render = (task: Task, beside: string | null, key?: string | null): string => {
    const keys = keysOf({ ...task, ...holdsOf(parts, task) }, names);
    const workspace = workspaceOf(task.target);
    const written = {
      ...keys,
      ...(workspace && { workspace: portable(workspace, beside) }),
      ...(key && { key }),
      id: task.id,
    };
    // Other tools read YAML 1.1, in which a bare `no` or `09:00` is no text.
    return `---\n${stringify(written, { lineWidth: 0, compat: 'yaml-1.1' })}---\n\n${task.prompt}\n`;
  };
  if (folder === undefined) {
    const nameFor = fileNamer([]);
    return mapInSlices(chosen, (task) => ({
      id: task.id,
      path: nameFor(task),
      text: render(task, null),
    }));
  }

  await requireAnswer(folder, 'folder');
  await mkdir(folder, { recursive: true }).catch(unwritable(folder));
  const root = await realpath(folder);
  const present = await markdownUnder(root);
  const own = await ownFiles(parts, present);
  const nameFor = fileNamer(present.map((path) => relative(root, path)));
  const edited = chosen
    .map(({ id }) => own.get(id))
    .find((file) => file?.link && !file.isAsApplied);
  if (edited) throw new Refusal('conflict', applyProblems.unapplied(edited.path));
  const written = [];
  for (const task of chosen) {
    const { path = join(root, nameFor(task)), link } = own.get(task.id) ?? {};
    // A file that says all there is to say keeps its comments.
    if (link?.revision !== task.revision) {
      const text = render(task, dirname(path), link?.key);
      await writeFile(path, text, { flag: own.has(task.id) ? 'w' : 'wx' }).catch(unwritable(path));
      if (link)
        linkShelf(parts).put(task.id, { ...link, digest: digestOf(text), revision: task.revision });
    }
    written.push({ id: task.id, path, text: null });
  }
  return written;
}

const unwritable =
  (path: string) =>
  ({ code = '' }: NodeJS.ErrnoException): never => {
    throw invalid('folder', fileProblems.unwritable(path, code));
  };

interface OwnFile {
  path: string;
  link: Link | undefined;
  isAsApplied: boolean;
}

/** The files that already stand for a task, by its id. */
async function ownFiles(parts: Parts, paths: string[]): Promise<Map<string, OwnFile>> {
  const linked = new Map([...(await readLinks(parts))].map((entry) => [entry[1].file, entry]));
  const own = new Map<string, OwnFile>();
  for (const path of paths) {
    const text = await readStart(path)
      .then(decodeText)
      .catch(() => '');
    const [id = idIn(path, text), link] = linked.get(path) ?? [];
    if (id !== null && !own.get(id)?.link)
      own.set(id, { path, link, isAsApplied: link?.digest === digestOf(text) });
  }
  return own;
}

function idIn(path: string, text: string): string | null {
  try {
    return readTaskFile(path, text).id;
  } catch {
    return null;
  }
}

/** A name stands for a task or a channel only if it can mean no other. */
function namesIn({ tasks, settings }: Parts): Names {
  const sharing = Map.groupBy(tasks.all(), ({ name }) => folded(name));
  return {
    channels: settings.current.channels,
    task(id) {
      const name = tasks.get(id)?.name;
      return name && sharing.get(folded(name))?.length === 1 && !tasks.has(name) ? name : id;
    },
  };
}

/** Relative where one folder holds the other, so that the file moves with its checkout. */
function portable(workspace: string, folder: string | null): string {
  const slashed = (path: string): string => path.replaceAll(sep, '/');
  if (!isAbsolute(workspace)) return workspace;
  if (folder !== null && (isWithin(folder, workspace) || isWithin(workspace, folder)))
    return slashed(relative(folder, workspace))
      .replace(/^(?=$|[~\s])/, './')
      .replace(/^\.\/$/, '.');
  return isWithin(workspace, homedir())
    ? `~/${slashed(relative(homedir(), workspace))}`
    : workspace;
}

/** Names that every system takes, and that `apply` does not pass over. */
function fileNamer(present: string[]): (task: Task) => string {
  const taken = new Set(present.map((name) => folded(name.slice(0, -extname(name).length))));
  return ({ name, id }) => {
    const words = folded(name).match(/[\p{L}\p{N}]+/gu) ?? [];
    const stem =
      [...words.join('-')]
        .slice(0, 50)
        .join('')
        .replace(/^(?=readme|(con|prn|aux|nul|com\d|lpt\d)$)/, 'task-') || 'task';
    let free = taken.has(stem) ? `${stem}-${id.replace(/\W/g, '').slice(-6).toLowerCase()}` : stem;
    while (taken.has(free)) free += '-2';
    taken.add(free);
    return `${free}.md`;
  };
}
