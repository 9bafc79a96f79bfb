import { join } from 'node:path';
import type { InputOf } from '../../../../shared/commands';
import type { ImportResult } from '../../../../shared/commands/transfer';
import { Refusal } from '../../../../shared/refusal';
import { contentOf, workspaceOf, type Task } from '../../../../shared/task';
import type { TaskChanges } from '../changes';
import { fallbackWorkspace } from '../fallback-workspace';
import { newTask } from '../revisions';
import type { TaskViews } from '../views';
import type { Host } from '../../dsh/host';
import { deviceZone } from '../../store/device-zone';
import type { Stores } from '../../store/stores';
import { DOMAINS, type Store } from './detect';
import { reminderProblems } from './messages';
import { defaultWorkspace, noteMissingFolders, previewStore, type ImportedTask } from './preview';
import { readStore } from './read-store';
import { dshReminders } from './sources/dsh-reminders';

export interface ImportParts extends Pick<Stores, 'tasks' | 'settings'> {
  changes: TaskChanges;
  views: TaskViews;
}

type Request = InputOf<'import.preview'>;

function previewHere(
  { tasks, settings }: ImportParts,
  store: Store,
  { workspace, after }: Omit<Request, 'path'> = {},
): ImportResult {
  const { calendar, channels } = settings.current;
  return previewStore(store, {
    workspace,
    after: after === undefined ? undefined : Date.parse(after),
    deviceZone: deviceZone(),
    calendar,
    present: { task: (id) => tasks.get(id), channels: channels.map(({ id }) => id) },
  });
}

export async function previewFile(parts: ImportParts, request: Request): Promise<ImportResult> {
  return noteMissingFolders(previewHere(parts, await readStore(request.path), request));
}

/** Nothing is awaited between looking at the tasks and adding to them, so two imports cannot race. */
export async function importFile(parts: ImportParts, request: Request): Promise<ImportResult> {
  const store = await readStore(request.path);
  return noteMissingFolders(addPaused(parts, previewHere(parts, store, request)));
}

function addPaused(parts: ImportParts, result: ImportResult): ImportResult {
  const added = result.tasks
    .filter((task) => !task.alreadyImported)
    .map((task) => pausedTask(task, result.source));
  if (added.some(({ target }) => workspaceOf(target) === defaultWorkspace())) fallbackWorkspace();
  parts.changes.add(added);
  return result;
}

function pausedTask(imported: ImportedTask, source: string): Task {
  const { id } = imported;
  const origin = { kind: 'import', source, sourceId: id } as const;
  return newTask(contentOf(imported), { id, origin, pausedUntil: 'resumed-by-hand' }, Date.now());
}

/** The stores under DSH's data folder that hold tasks which are not here yet. */
export async function discoverStores(
  parts: ImportParts,
  dshHome: string,
): Promise<{ source: string; path: string; tasks: number }[]> {
  const paths = [
    ...[...DOMAINS.keys()].map((domain) => join(dshHome, 'storages', `${domain}.json`)),
    join(dshHome, 'cron-scheduler', 'definitions'),
  ];
  const found = [];
  const offered = new Set<string>();
  for (const path of paths) {
    const result = await previewFile(parts, { path }).catch((error: unknown) => {
      if (error instanceof Refusal) return null;
      throw error;
    });
    const fresh = result?.tasks.filter((task) => !task.alreadyImported && !offered.has(task.id));
    if (!result || !fresh?.length) continue;
    for (const { id } of fresh) offered.add(id);
    found.push({ source: result.source, path, tasks: fresh.length });
  }
  return found;
}

/** Imports one reminder straight from DSH, and leaves it in the state that it had there. */
export async function moveReminder(
  parts: ImportParts,
  host: Pick<Host, 'reminders' | 'deleteReminder'>,
  id: string,
): Promise<ImportResult> {
  const reminder = (await host.reminders()).find((each) => each.id === id);
  if (!reminder) throw new Refusal('not-found', reminderProblems.notFound, 'id');
  const rows = [{ key: id, load: () => reminder.row }];
  const result = addPaused(parts, previewHere(parts, { source: dshReminders, rows }));
  const [moved] = result.tasks;
  if (!moved)
    throw new Refusal('invalid', result.rejected[0]?.message ?? reminderProblems.notFound);
  const copy = parts.changes.require(moved.id);
  if (moved.status === 'paused' && !moved.wasPaused) await parts.changes.resume([copy]);
  else await host.deleteReminder(reminder);
  const { status } = parts.views.standing(parts.changes.require(moved.id));
  return {
    ...result,
    switchOff: null,
    tasks: [status === 'active' ? { ...moved, status } : moved],
  };
}
