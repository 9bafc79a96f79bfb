import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import * as z from 'zod';
import { withCountLeft } from '../../../../shared/calendar/resolve-schedule';
import type { InputOf, OutputOf } from '../../../../shared/commands';
import { invalid, Refusal } from '../../../../shared/refusal';
import { workspaceOf, type Task } from '../../../../shared/task';
import { taskShelf, type TaskShelf } from '../../features/task-shelf';
import { decodeText } from '../../store/decode-text';
import { isWithin } from '../../store/is-within';
import { requireAnswer } from '../../store/user-paths';
import { inBatches, mapInSlices } from '../bulk';
import type { TaskChanges } from '../changes';
import { folded } from '../naming';
import { holdsOf, type HoldParts } from '../transfer/holds';
import { keysOf, type Names } from '../transfer/keys';
import { fileProblems } from '../transfer/messages';
import { linkShelf, readLinks, type Link } from './links';
import { applyProblems } from './messages';
import { markdownUnder, readStart } from './source';
import { digestOf, readTaskFile } from './task-file';
import { frontMatterOf } from './write-front-matter';

interface Parts extends HoldParts {
  changes: TaskChanges;
}

const DIGESTS_KEPT = 20;

/** Of a task's latest exports. A file that is none of these, and not as applied, holds an edit. */
const exportedDigests = (parts: Parts): TaskShelf<string[]> =>
  taskShelf(parts, 'exported-files', z.array(z.string()));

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
  const render = (task: Task, beside: string | null, old?: OwnFile): string => {
    const keys = keysOf(
      { ...task, rule: withCountLeft(task.rule), ...holdsOf(parts, task) },
      names,
    );
    const workspace = workspaceOf(task.target);
    const written = {
      ...keys,
      ...(workspace && { workspace: portable(workspace, beside) }),
      ...(old?.link?.key && { key: old.link.key }),
      id: task.id,
    };
    return `---\n${frontMatterOf(written, old?.text)}---\n\n${task.prompt}\n`;
  };
  if (folder === undefined) {
    const nameFor = fileNamer([]);
    const files = await mapInSlices(chosen, (task) => ({
      id: task.id,
      path: nameFor(task),
      text: render(task, null),
    }));
    await noteExported(parts, files);
    return files;
  }

  await requireAnswer(folder, 'folder');
  await mkdir(folder, { recursive: true }).catch(unwritable(folder));
  const root = await realpath(folder);
  const present = await markdownUnder(root);
  const own = await ownFiles(parts, present);
  const nameFor = fileNamer(present.map((path) => relative(root, path)));
  const files = await mapInSlices(chosen, (task) => {
    const old = own.get(task.id);
    const path = old?.path ?? join(root, nameFor(task));
    const isCurrent = old?.link?.revision === task.revision;
    if (old && holdsEdit(parts, task.id, old, () => render(task, dirname(path), old)))
      throw new Refusal('conflict', applyProblems.unapplied(path));
    const text = isCurrent ? old.text : render(task, dirname(path), old);
    return { id: task.id, revision: task.revision, path, text, old };
  });
  const stale = files.filter(({ text, old }) => text !== old?.text);
  await noteExported(parts, stale);
  for (const { id, revision, path, text, old } of stale) {
    await writeFile(path, text, { flag: old ? 'w' : 'wx' }).catch(unwritable(path));
    if (old?.link) linkShelf(parts).put(id, { ...old.link, digest: digestOf(text), revision });
  }
  return files.map(({ id, path }) => ({ id, path, text: null }));
}

function holdsEdit(
  parts: Parts,
  id: string,
  { text, link }: OwnFile,
  rewritten: () => string,
): boolean {
  const known = link
    ? [link.digest]
    : [digestOf(rewritten()), ...(exportedDigests(parts).get(id) ?? [])];
  return !known.includes(digestOf(text));
}

async function noteExported(parts: Parts, files: { id: string; text: string }[]): Promise<void> {
  const shelf = exportedDigests(parts);
  await inBatches(files, (batch) =>
    parts.ledger.transaction(() => {
      for (const { id, text } of batch)
        shelf.put(
          id,
          [...new Set([digestOf(text), ...(shelf.get(id) ?? [])])].slice(0, DIGESTS_KEPT),
        );
    }),
  );
}

const unwritable =
  (path: string) =>
  ({ code = '' }: NodeJS.ErrnoException): never => {
    throw invalid('folder', fileProblems.unwritable(path, code));
  };

interface OwnFile {
  path: string;
  text: string;
  link: Link | undefined;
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
    if (id !== null && !own.get(id)?.link) own.set(id, { path, text, link });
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
