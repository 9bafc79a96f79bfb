import { join } from 'node:path';
import type { InputOf } from '../../../../shared/commands';
import type { ImportResult } from '../../../../shared/commands/transfer';
import { Refusal } from '../../../../shared/refusal';
import { same } from '../../../../shared/same';
import { contentOf, workspaceOf, type Task } from '../../../../shared/task';
import { toIso } from '../../../../shared/time';
import { bulkTurns, inBatches } from '../bulk';
import type { TaskChanges } from '../changes';
import { defaultWorkspace, fallbackWorkspace } from '../fallback-workspace';
import { newTask, revised } from '../revisions';
import type { TaskViews } from '../views';
import type { Host } from '../../dsh/host';
import { isOverdue } from '../../store/cursors';
import { deviceZone } from '../../store/device-zone';
import { fullPath } from '../../store/full-path';
import type { Arrival } from './arrival';
import { DOMAINS, type Store } from './detect';
import { seenSchema } from './edits';
import { holdsOf, impose, type HoldParts } from './holds';
import { entryProblems, reminderProblems } from './messages';
import { noteWhatIsMissing, previewStore, rejection, type Preview } from './preview';
import { readStore } from './read-store';
import { dshReminders } from './sources/dsh-reminders';

export interface ImportParts extends HoldParts {
  changes: TaskChanges;
  views: TaskViews;
}

type Request = InputOf<'import.preview'>;

const seenShelf = ({ ledger }: ImportParts) => ledger.shelf('imported', seenSchema);

function previewHere(
  parts: ImportParts,
  store: Store,
  { workspace, after }: Omit<Request, 'path'> = {},
): Promise<Preview> {
  const { calendar, channels } = parts.settings.current;
  return previewStore(store, {
    workspace: workspace && fullPath(workspace, 'workspace'),
    after: after === undefined ? undefined : Date.parse(after),
    deviceZone: deviceZone(),
    calendar,
    present: {
      task: (id) => parts.tasks.get(id),
      holds: (task) => holdsOf(parts, task),
      seen: (id) => seenShelf(parts).get(id),
      channels,
    },
  });
}

export async function previewFile(parts: ImportParts, request: Request): Promise<ImportResult> {
  const store = await readStore(fullPath(request.path, 'path'));
  return noteWhatIsMissing((await previewHere(parts, store, request)).result);
}

export async function importFile(parts: ImportParts, request: Request): Promise<ImportResult> {
  const store = await readStore(fullPath(request.path, 'path'));
  return noteWhatIsMissing(await take(parts, store, request));
}

const take = (parts: ImportParts, store: Store, request?: Request): Promise<ImportResult> =>
  bulkTurns.add(async () => {
    const { result, arrivals } = await previewHere(parts, store, request);
    parts.changes.requireRoom(arrivals.filter(({ here }) => !here).length);
    const tasks: ImportResult['tasks'] = [];
    await inBatches(arrivals, (batch) => {
      const { current = [], stale = [] } = Object.groupBy(batch, ({ shown, here }) =>
        parts.tasks.get(shown.id) === here ? 'current' : 'stale',
      );
      tasks.push(...current.map(({ shown }) => shown));
      for (const {
        shown: { id, name },
      } of stale)
        result.rejected.push(
          rejection({ id, name }, new Refusal('conflict', entryProblems.changedMeanwhile)),
        );
      return storeBatch(parts, current, result.source);
    });
    return { ...result, tasks };
  });

async function storeBatch(parts: ImportParts, arrivals: Arrival[], source: string): Promise<void> {
  const { tasks, changes, ledger } = parts;
  const now = Date.now();
  const added = arrivals
    .filter(({ shown }) => !shown.alreadyImported)
    .map((each) => importedTask(each, source, now));
  if (added.some(({ target }) => workspaceOf(target) === defaultWorkspace())) fallbackWorkspace();
  changes.add(added);

  // The pause comes first, so that a new command is never part of a task that can run.
  const imposing = impose(
    parts,
    arrivals.map(({ shown, had, holds }) => ({ id: shown.id, had, holds })),
  );
  changes.revise(
    arrivals.map(({ shown }) => ({ task: changes.require(shown.id), content: contentOf(shown) })),
    now,
  );
  const settled = arrivals
    .flatMap(({ shown, isOwed }) => (isOwed ? [] : changes.require(shown.id)))
    .filter(isOverdue);
  tasks.put(settled.map((task) => revised(task, { activeSince: toIso(now) }, now)));

  const shelf = seenShelf(parts);
  const news = arrivals.filter(({ shown, seen }) => !same(shelf.get(shown.id), seen));
  ledger.transaction(() => news.forEach(({ shown, seen }) => shelf.put(shown.id, seen)));
  await imposing;
}

function importedTask({ shown, holds, isOwed }: Arrival, source: string, now: number): Task {
  const { id, rule } = shown;
  const origin = { kind: 'import', source, sourceId: id } as const;
  const task = newTask(contentOf(shown), { id, origin, pausedUntil: holds.pausedUntil }, now);
  return isOwed && rule.kind === 'once'
    ? { ...task, activeSince: toIso(Date.parse(rule.at) - 1) }
    : task;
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
  const result = await take(parts, { source: dshReminders, rows });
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
