import { dirname } from 'node:path';
import type { Task } from '../../../../shared/task';
import { idFrom, newId } from '../../runs/ids';
import { isWithin } from '../../store/is-within';
import type { Stores } from '../../store/stores';
import { lookAt } from '../../store/user-paths';
import { mapInSlices } from '../bulk';
import type { Links } from './links';
import type { Source } from './source';
import type { TaskFile } from './task-file';

type Traits = Pick<TaskFile, 'path' | 'key' | 'name' | 'digest'>;
type Sign = (traits: Traits) => string | null;

export const keyInFolder: Sign = ({ path, key }) => key && `${dirname(path)}\0${key}`;

/** In the order in which they decide. The later ones know a file again that has been renamed. */
const OF_ANY: Sign[] = [keyInFolder, ({ path }) => path];
const OF_GONE: Sign[] = [({ key }) => key, ({ name }) => name, ({ digest }) => digest];

export interface Matches {
  /** The id of each file's task, which may have yet to be made. */
  ids: Map<TaskFile, string>;
  /** The tasks that this source made, and no longer has a file for. */
  gone: Task[];
}

export async function match(
  source: Source,
  links: Links,
  tasks: Stores['tasks'],
): Promise<Matches> {
  const paths = new Set(source.files.map(({ path }) => path));
  const free = new Map<Task, Traits>();
  for (const [id, { file, key, digest }] of links) {
    const task = tasks.get(id);
    const isNear =
      isWithin(file, source.path) ||
      (dirname(file) === dirname(source.path) && source.kind === 'file');
    if (task && isNear && (paths.has(file) || (await lookAt(file)) === 'nothing'))
      free.set(task, { path: file, key, digest, name: task.name });
  }

  const ids = new Map<TaskFile, string>();
  const taken = new Set<string>();
  const unmatched = (): TaskFile[] => source.files.filter((file) => !ids.has(file));
  const pair = (file: TaskFile, id: string): void => {
    ids.set(file, id);
    taken.add(id);
  };
  const left = (): [Task, Traits][] => [...free].filter(([{ id }]) => !taken.has(id));

  for (const file of source.files) if (file.id && tasks.has(file.id)) pair(file, file.id);
  for (const sign of [...OF_ANY, ...OF_GONE]) {
    const candidates = Map.groupBy(left(), ([, traits]) => sign(traits));
    candidates.delete(null);
    for (const file of unmatched()) {
      const [task] = candidates.get(sign(file))?.shift() ?? [];
      if (task) pair(file, task.id);
    }
  }
  await mapInSlices(unmatched(), (file) => {
    // An id that follows from the path finds the task again even if the ledger has been lost.
    const usual = idFrom('file', file.path);
    pair(file, file.id ?? (links.has(usual) || taken.has(usual) ? newId() : usual));
  });
  const gone = left().filter(([, { path }]) => isWithin(path, source.path));
  return { ids, gone: gone.map(([task]) => task) };
}
