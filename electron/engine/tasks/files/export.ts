import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import { stringify } from 'yaml';
import type { InputOf, OutputOf } from '../../../../shared/commands';
import { invalid } from '../../../../shared/refusal';
import { workspaceOf, type Task } from '../../../../shared/task';
import { decodeText } from '../../store/decode-text';
import { requireAnswer } from '../../store/user-paths';
import type { TaskChanges } from '../changes';
import { folded } from '../naming';
import { holdsOf, type HoldParts } from '../transfer/holds';
import { keysOf, type Names } from '../transfer/keys';
import { fileProblems } from '../transfer/messages';
import { isWithin, readLinks } from './links';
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
  const render = (task: Task, beside: string | null): string => {
    const keys = keysOf({ ...task, ...holdsOf(parts, task) }, names);
    const workspace = workspaceOf(task.target);
    const written = {
      ...keys,
      ...(workspace && { workspace: portable(workspace, beside) }),
      id: task.id,
    };
    // Other tools read YAML 1.1, in which a bare `no` or `09:00` is no text.
    return `---\n${stringify(written, { lineWidth: 0, compat: 'yaml-1.1' })}---\n\n${task.prompt}\n`;
  };
  if (folder === undefined) {
    const nameFor = fileNamer([]);
    return chosen.map((task) => ({ id: task.id, path: nameFor(task), text: render(task, null) }));
  }

  await requireAnswer(folder, 'folder');
  await mkdir(folder, { recursive: true }).catch(unwritable(folder));
  const root = await realpath(folder);
  const present = await markdownUnder(root);
  const own = await ownFiles(parts, present);
  const nameFor = fileNamer(present.map((path) => relative(root, path)));
  const written = [];
  for (const task of chosen) {
    const { path = join(root, nameFor(task)), isCurrent = false } = own.get(task.id) ?? {};
    const flag = own.has(task.id) ? 'w' : 'wx';
    if (!isCurrent)
      await writeFile(path, render(task, dirname(path)), { flag }).catch(unwritable(path));
    written.push({ id: task.id, path, text: null });
  }
  return written;
}

const unwritable =
  (path: string) =>
  ({ code = '' }: NodeJS.ErrnoException): never => {
    throw invalid('folder', fileProblems.unwritable(path, code));
  };

/** The files that already stand for a task. One that says all there is to say keeps its comments. */
async function ownFiles(
  parts: Parts,
  paths: string[],
): Promise<Map<string, { path: string; isCurrent: boolean }>> {
  const linked = new Map([...readLinks(parts)].map(([id, link]) => [link.file, { id, ...link }]));
  const own = new Map<string, { path: string; isCurrent: boolean }>();
  for (const path of paths) {
    const text = await readStart(path)
      .then(decodeText)
      .catch(() => '');
    const link = linked.get(path);
    const id = link?.id ?? idIn(path, text);
    const isCurrent =
      link?.digest === digestOf(text) && link.revision === parts.tasks.get(link.id)?.revision;
    if (id !== null) own.set(id, { path, isCurrent });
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
